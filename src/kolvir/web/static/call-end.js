// When a Trump call is over, an empty box goes back to the room, but not before its writer can know.
// Words that are begun sooner were meant for the call, and are held until they choose.

const TIME_TO_NOTICE = 4000;
let isOwnDoing = false;
let timer;
let pending;

// Call it whenever the page changes, with what takes the box back, or with nothing if that is no longer wanted.
export function returnFromCall(goBack) {
  pending = goBack;
  if (!goBack || document.hidden) {
    clearTimeout(timer);
    timer = undefined;
  } else if (isOwnDoing) {
    isOwnDoing = false;
    goBack();
  } else timer ??= setTimeout(() => pending(), TIME_TO_NOTICE);
}

// For when a call opens, since giving up on an earlier one says nothing of this.
export const forgetOwnDoing = () => (isOwnDoing = false);

document.addEventListener("submit", ({ target }) => (isOwnDoing = target.matches("[action$='/end-trump'], [action$='/take-hand']")), true);
document.addEventListener("visibilitychange", () => returnFromCall(pending));
