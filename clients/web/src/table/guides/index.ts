// A short guide to each game, in English and in Traditional Chinese (model-translated).
// They are only words: nothing at the table depends on them.

import { type Language, language } from "../../i18n";
import { bigTwo } from "./big-two";
import { end320 } from "./end320";
import { khanhoo } from "./khanhoo";
import { ramchi } from "./ramchi";
import { woodward } from "./woodward";

type Words = readonly [english: string, chinese: string];

/** A guide as it is written. A row may have cards as its example, with spaces between them. */
export interface GuideText {
  steps: readonly Words[];
  tables: readonly { title: Words; rows: readonly (readonly [...Words, cards?: string])[] }[];
}

export interface Guide {
  steps: string[];
  tables: { title: string; rows: [words: string, cards?: string][] }[];
}

const GUIDES: Record<string, GuideText> = { "big-two": bigTwo, end320, khanhoo, ramchi, woodward };

const COLUMN = { en: 0, "zh-Hant": 1 } as const satisfies Record<Language, number>;

export function guideTo(gameId: string): Guide | undefined {
  const text = GUIDES[gameId];
  const column = COLUMN[language.value];
  return (
    text && {
      steps: text.steps.map((step) => step[column]),
      tables: text.tables.map(({ title, rows }) => ({
        title: title[column],
        rows: rows.map((row) => [row[column], row[2]]),
      })),
    }
  );
}
