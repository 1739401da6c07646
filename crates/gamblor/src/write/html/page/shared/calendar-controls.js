// The calendar's pointer and keys.

import { rowPitch, rowTop, slotsBox, slotValues } from "./calendar.js";
import { choose } from "./choice.js";
import { onKey } from "./controls.js";
import { element, placeOver } from "./dom.js";
import { calendar } from "./figures.js";
import { clamp } from "./numbers.js";
import { hideBox, placeBoxes, showBeside } from "./readout.js";
import { view, watch } from "./view.js";

const sheet = element("calendar");
const sheetReadout = element("calendar-readout");

/** The row that the keys are on. */
let keyRow = 0;

/** From a row to the lines of text that give its figures. */
let describeRow;

/** A row of the calendar, as the view holds a choice. */
export function periodChoice(row) {
  const { first, last } = calendar.rows[row];
  const [name, ...lines] = describeRow(row).filter(Boolean);
  return { list: "periods", index: row, first, last, caption: `${name}: ${lines.join("; ")}` };
}

function rowAtHeight(y) {
  const row = Math.floor((y - slotsBox.top) / rowPitch());
  return row in calendar.rows ? row : null;
}

function pointAtCalendar({ offsetX, offsetY }, valueUnit) {
  const row = rowAtHeight(offsetY);
  if (row === null) return hideBox(sheetReadout);
  const slots = calendar.slotNames.length;
  const slot = Math.floor(((offsetX - slotsBox.left) / slotsBox.width) * slots);
  const value = calendar.slotNames[slot] && slotValues.texts[row * slots + slot];
  const slotLine = value && `${calendar.slotNames[slot]}: ${value} ${valueUnit}`.trim();
  showBeside(sheetReadout, [...describeRow(row), slotLine], [offsetX, offsetY]);
}

/** Frames the row that the keys are on, or else the chosen one. */
function frameRow() {
  const isChosen = view.chosen?.list === "periods";
  if (isChosen && document.activeElement !== sheet) keyRow = view.chosen.index;
  const cursor = element("calendar-cursor");
  cursor.hidden = !isChosen && !sheet.matches(":focus-visible");
  const width = sheet.clientWidth - slotsBox.left;
  placeOver(cursor, { left: slotsBox.left, top: rowTop(keyRow), width, height: rowPitch() });
}

function goToRow(row) {
  keyRow = clamp(row, 0, calendar.rows.length - 1);
  frameRow();
  element("calendar-cursor").scrollIntoView({ block: "nearest" });
  showBeside(sheetReadout, describeRow(keyRow), [slotsBox.left, rowTop(keyRow + 0.5)]);
  placeBoxes();
}

function chooseRow(row) {
  keyRow = row;
  hideBox(sheetReadout);
  choose(periodChoice(row), sheet);
}

function onCalendarKey(event) {
  const last = calendar.rows.length - 1;
  onKey(event, {
    ArrowUp: () => goToRow(keyRow - 1),
    ArrowDown: () => goToRow(keyRow + 1),
    // In a year of days, the labelled rows are those that begin a month.
    PageUp: () => goToRow(calendar.labelled.findLast((row) => row < keyRow) ?? 0),
    PageDown: () => goToRow(calendar.labelled.find((row) => row > keyRow) ?? last),
    Home: () => goToRow(0),
    End: () => goToRow(last),
    Enter: () => chooseRow(keyRow),
    " ": () => chooseRow(keyRow),
    Escape: () => hideBox(sheetReadout),
  });
}

/**
 * Call it once the calendar has been drawn. `describe` gives the lines of text for a row, with its name first, and
 * `valueUnit` is what the slots' values are in.
 */
export function connectCalendar(describe, valueUnit) {
  describeRow = describe;
  element("calendar-closed").hidden = !slotValues.values.includes(Number.NaN);
  sheet.addEventListener("pointermove", (event) => pointAtCalendar(event, valueUnit));
  sheet.addEventListener("pointerleave", () => hideBox(sheetReadout));
  sheet.addEventListener("click", ({ offsetY }) => rowAtHeight(offsetY) === null || chooseRow(rowAtHeight(offsetY)));
  sheet.addEventListener("keydown", onCalendarKey);
  sheet.addEventListener("focus", () => sheet.matches(":focus-visible") && goToRow(keyRow));
  sheet.addEventListener("blur", () => {
    hideBox(sheetReadout);
    frameRow();
  });
  watch(["chosen", "surroundings"], frameRow);
}

// It must be in the layout before it is drawn, to have a width.
element("calendar-section").hidden = !calendar;
