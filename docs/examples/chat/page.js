// The messages, which are only scenery, and small helpers. Nothing here knows of Themekeep.

/** @param {string} roomId @param {string} user */
export function setScene(roomId, user) {
  find('#title').textContent = roomId;
  find('#who').textContent = `You are ${user}`;
  const other = new URLSearchParams({
    room: roomId,
    user: user === 'host-a' ? 'host-b' : 'host-a',
  });
  find('#other-host').setAttribute('href', `?${other}`);
  find('#messages').lastElementChild?.scrollIntoView();
  find('#composer').onsubmit = (event) => {
    event.preventDefault();
    const [input, bubble] = [
      /** @type {HTMLInputElement} */ (find('#message')),
      document.createElement('li'),
    ];
    find('#messages').append(
      Object.assign(bubble, { className: 'outgoing', textContent: input.value }),
    );
    bubble.scrollIntoView();
    input.value = '';
  };
}

/** @param {string} selector @param {ParentNode} within */
export function find(selector, within = document) {
  return /** @type {HTMLElement} */ (within.querySelector(selector));
}

/** @param {string} selector */
export function copyOf(selector) {
  const { content } = /** @type {HTMLTemplateElement} */ (find(selector));
  return /** @type {HTMLElement} */ (content.firstElementChild?.cloneNode(true));
}

/** @param {string} selector @param {boolean} isEnabled */
export function enable(selector, isEnabled) {
  find(selector).toggleAttribute('disabled', !isEnabled);
}

/** Only what is new, since screen readers announce it. @param {HTMLElement} element @param {string} text */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
  element.hidden = !text;
}

/** A colour input takes no other form. @param {string} hex */
export function sixDigits(hex) {
  return (hex.length < 7 ? hex.replace(/\w/g, '$&$&') : hex).slice(0, 7);
}
