// What the browser remembers: documents for all its tabs, and notes for this tab alone.

/** If the browser refuses storage, things are remembered for as long as the page lasts. */
function remembering(storage) {
  const unsaved = {};
  return {
    get(name) {
      try {
        return unsaved[name] ?? JSON.parse(storage().getItem(`donka.${name}`)) ?? undefined;
      } catch {
        return undefined;
      }
    },
    set(name, value) {
      try {
        storage().setItem(`donka.${name}`, JSON.stringify(value));
        delete unsaved[name];
      } catch {
        unsaved[name] = value;
      }
    },
  };
}

export const browserMemory = remembering(() => localStorage);
export const tabMemory = remembering(() => sessionStorage);

/** A field that has a `data-draft` name keeps its text through a reload, until it is sent. */
export const draft = (name) => tabMemory.get(`draft ${name}`);

export function keepDraft(field, text = field.value) {
  if (field.dataset.draft) tabMemory.set(`draft ${field.dataset.draft}`, text);
}

addEventListener("input", ({ target }) => keepDraft(target));
