import { expect, test } from 'vitest';
import { loopbackHost } from './loopback';

test('only a host that means "this device" is a loopback one', () => {
  const own = [
    'LocalHost:8080',
    'a.localhost',
    '127.1',
    '127.9.9.9',
    '0.0.0.0',
    '[::1]',
    '[::]',
    '[::ffff:127.0.0.1]',
  ];
  const others = [
    'localhost.example',
    '127.0.0.1.example',
    'notlocalhost',
    '192.0.2.127',
    '[2001:db8::1]',
  ];
  expect([...own, ...others].filter((host) => loopbackHost(`http://${host}/x`))).toEqual(own);
});
