/** Gives a name to one of the browser's tabs, until that tab closes, reloads or crashes. */

/** How long other tabs get to say that a name is theirs. A busy one must not pass for closed. */
const ROLL_CALL_MS = 3000;

const owned = new Set<string>();

function claimByLock(locks: LockManager, name: string): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const keepForGood = (lock: Lock | null): Promise<never> | undefined => {
      resolve(lock !== null);
      return lock ? new Promise(() => {}) : undefined;
    };
    locks.request(name, { ifAvailable: true }, keepForGood).catch(reject);
  });
}

/** Plain HTTP has no Web Locks. Of two tabs that ask at once, neither gets the name. */
async function claimByRollCall(name: string, patience: number): Promise<boolean> {
  const channel = new BroadcastChannel(name);
  const isFree = await new Promise<boolean>((resolve) => {
    channel.onmessage = () => resolve(false);
    channel.postMessage('whose?');
    setTimeout(() => resolve(true), patience);
  });
  if (isFree) channel.onmessage = ({ data }) => data === 'whose?' && channel.postMessage('mine');
  else channel.close();
  return isFree;
}

/** Answers whether this tab owns `name` now. No other tab can know a name that `isNew`. */
export async function claim(name: string, isNew = false): Promise<boolean> {
  if (owned.has(name)) return true;
  const askAround = (): Promise<boolean> => claimByRollCall(name, isNew ? 0 : ROLL_CALL_MS);
  const isOurs = await ('locks' in navigator
    ? claimByLock(navigator.locks, name).catch(askAround)
    : askAround());
  if (isOurs) owned.add(name);
  return isOurs;
}
