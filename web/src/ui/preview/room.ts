import { createContext, use } from 'react';
import type { AssetSource } from '@/api/templates';
import { defineText } from '@/lib/language';
import type { Look } from './look';

export interface Room {
  look: Look;
  source: AssetSource;
  /** One of many on a page. It has no animations and no icons, and lighter pictures. */
  isThumbnail: boolean;
  /** The field that is being edited. */
  highlight?: string;
}

interface RoomTools extends Room {
  /** Ties an element to the field that styles it. */
  part: (path: string) => { 'data-part': string; 'data-highlight'?: true };
}

export const RoomContext = createContext<Room | null>(null);

export function useRoom(): RoomTools {
  const room = use(RoomContext);
  if (!room) throw new Error('Outside a chat room.');
  return {
    ...room,
    part: (path) => ({ 'data-part': path, 'data-highlight': path === room.highlight || undefined }),
  };
}

export const t = defineText({
  preview: ['Preview of the chat room', '聊天室预览'],
  room: ['Friday Lounge', '周五闲聊室'],
  online: ['128 online', '128 人在线'],
  today: ['Today', '今天'],
  host: ['Host', '房主'],
  guest: ['Guest', '访客'],
  welcome: ['Welcome! Tonight’s plan is at ', '欢迎！今晚的安排见 '],
  mention: ['@Host', '@房主'],
  question: [' is the code still ', ' 口令还是 '],
  reply: ['Love the new look. Count me in!', '新皮肤真好看，算我一个！'],
  gift: ['Guest sent a gift', '访客送出了礼物'],
  unsent: ['Photos: ', '照片：'],
  notSent: ['Not sent', '发送失败'],
  typing: ['See you at eight', '八点见'],
});
