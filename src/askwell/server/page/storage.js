// Only the language, the theme and the API key are stored. A browser may forbid even that.

export function recall(area, name) {
  try {
    return window[area].getItem(`askwell-${name}`);
  } catch {
    return null;
  }
}

export function remember(area, name, value) {
  try {
    window[area].setItem(`askwell-${name}`, value);
  } catch {
    // It then lasts as long as the page.
  }
}
