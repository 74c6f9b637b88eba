// A picker, an accent colour and a wallpaper, on Themekeep's client.
import { messageOf } from './messages.js';
import { copyOf, enable, find, say, setScene, sixDigits } from './page.js';
import { Picker } from './picker.js';
import { connect } from './themekeep.js';

/** @import { Conflict, Edit, Patch, Room } from './themekeep.js' */

const ACCENT = '/colors/accent';
const WALLPAPER = '/background/image';

const query = new URLSearchParams(location.search);
const [roomId, user] = [query.get('room') || 'lounge', query.get('user') || 'host-a'];
const accent = /** @type {HTMLInputElement} */ (find('#accent'));
const wallpaper = /** @type {HTMLInputElement} */ (find('#wallpaper'));

/** @type {Picker} */
let picker;
/** Set while the colour dialog may be open. @type {Edit | undefined} */
let accentEdit;
let isChoosingAccent = false;
let isUploading = false;
let failure = '';
/** A refusal that a claim may have lifted since. @type {unknown} */
let liftedRefusal;

setScene(roomId, user);
try {
  const themekeep = connect((await (await fetch('/settings.json')).json()).themekeep);
  const room = await themekeep.room(roomId, { user, pass: getPass });
  room.look.apply(find('#room'));
  picker = new Picker(themekeep, room, (work) => attempt(room, work));
  await picker.start();
  offerChoices(room);
  room.subscribe(() => show(room));
  room.look.subscribe(() => show(room));
} catch (error) {
  find('#status').textContent = 'Not connected';
  say(find('#error'), `${messageOf(error)} Reload the page to try again.`);
}

async function getPass() {
  const asked = new URLSearchParams({ room: roomId, user });
  const response = await fetch(`/pass?${asked}`, { method: 'POST' });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()).token;
}

/** Does what the person asked for, and says why if it fails. @param {Room} room @param {() => Promise<unknown>} work */
async function attempt(room, work) {
  failure = '';
  if (room.state.error?.code === 'not_claimed') liftedRefusal = room.state.error;
  try {
    await work();
  } catch (error) {
    failure = messageOf(error);
  }
  show(room);
}

/** Each edit starts when the person starts to choose: what arrives later, they have not seen. @param {Room} room */
function offerChoices(room) {
  /** @param {Edit} edit @param {Patch | Promise<Patch>} patch */
  const save = (edit, patch) => attempt(room, async () => edit.save(await patch));

  accent.onclick = () => {
    accentEdit = room.edit();
    isChoosingAccent = true;
  };
  accent.onchange = () => {
    isChoosingAccent = false;
    void save(accentEdit ?? room.edit(), { overrides: { colors: { accent: accent.value } } });
  };
  accent.onblur = () => {
    // A colour dialog in a window of its own takes the focus while it is open.
    if (!document.hasFocus()) return;
    accentEdit = undefined;
    isChoosingAccent = false;
    show(room);
  };
  find('#reset-accent').onclick = () =>
    save(room.edit(), { overrides: { colors: { accent: null } } });

  /** @param {File} picture */
  const upload = async (picture) => {
    isUploading = true;
    show(room);
    const image = await room.upload(picture).finally(() => (isUploading = false));
    return { overrides: { background: { image } } };
  };
  find('#choose-wallpaper').onclick = () => {
    const edit = room.edit();
    wallpaper.value = '';
    wallpaper.onchange = () => wallpaper.files?.[0] && save(edit, upload(wallpaper.files[0]));
    wallpaper.click();
  };
  find('#remove-wallpaper').onclick = () =>
    save(room.edit(), { overrides: { background: { image: null } } });
  enable('#controls', true);
}

/** @param {Room} room */
function show(room) {
  const { overrides, conflicts } = room.state;
  const error = room.state.error === liftedRefusal ? null : room.state.error;
  const problem = failure || (error ? messageOf(error) : '');
  const { colors, customizable = [] } = room.look.state.config;
  const allows = (/** @type {string} */ path) =>
    customizable.some((allowed) => `${path}/`.startsWith(`${allowed}/`));

  picker.show();
  const chosen = overrides.colors?.accent;
  const color = chosen?.startsWith('#') ? chosen : (colors?.accent ?? '#888');
  if (!isChoosingAccent) accent.value = sixDigits(color);
  enable('#accent-row', allows(ACCENT));
  enable('#reset-accent', Boolean(chosen));
  enable('#wallpaper-row', allows(WALLPAPER));
  enable('#remove-wallpaper', Boolean(overrides.background?.image));

  say(find('#status'), statusOf(room, problem));
  find('#status').classList.toggle('warning', room.state.offline || conflicts.length > 0);
  say(find('#error'), problem);
  showConflicts(conflicts, room);
}

/** @param {Room} room @param {string} problem */
function statusOf({ state: { offline, unsaved, conflicts } }, problem) {
  if (offline) return unsaved > 0 ? 'Offline. Your changes will be sent later' : 'Offline';
  if (conflicts.length > 0) return 'Needs your choice';
  if (isUploading) return 'Uploading…';
  if (unsaved > 0) return 'Saving…';
  return problem ? 'Not saved' : 'Saved';
}

/** @param {Conflict[]} conflicts @param {Room} room */
function showConflicts(conflicts, room) {
  const list = find('#conflicts');
  // Drawing the same again would take the focus from its buttons.
  if (list.dataset.shown === JSON.stringify(conflicts)) return;
  list.dataset.shown = JSON.stringify(conflicts);
  list.replaceChildren(...conflicts.map((conflict) => conflictCard(conflict, room)));
  list.scrollIntoView({ block: 'nearest' });
}

/** @param {Conflict} conflict @param {Room} room */
function conflictCard({ path, mine, theirs, keepMine, takeTheirs }, room) {
  const card = copyOf('#conflict');
  const field = path === '/theme' ? 'theme' : path.endsWith(ACCENT) ? 'accent colour' : 'wallpaper';
  find('p', card).textContent = `Another host changed the ${field} before you.`;
  for (const [side, value, settle] of /** @type {const} */ ([
    ['.mine', mine, keepMine],
    ['.theirs', theirs, takeTheirs],
  ])) {
    const label = find(`${side} span`, card);
    const name = picker.nameOf(value) ?? String(value);
    label.textContent = value === null ? 'None' : field === 'wallpaper' ? 'A picture' : name;
    if (field === 'accent colour' && value) label.style.setProperty('--chip', String(value));
    find(side, card).onclick = () => settle().then(() => show(room));
  }
  return card;
}
