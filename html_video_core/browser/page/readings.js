// What a page reads of time and chance is the same in every render.

import { replaceAccessor, replaceConstructor, replaceMethod, scope } from "./natives.js";
import { clock } from "./timers.js";

// Far more readings at one instant than drawing needs: the page is waiting in a loop.
const READINGS_BEFORE_DRIFT = 1e6;
const DRIFT_PER_READING = 0.01;

/** @param {number} epoch The date of the first frame, in milliseconds since 1970. */
export function replaceTimeReadings(epoch) {
  let instant = 0;
  let readings = 0;
  const elapsed = () => {
    readings = instant === clock.now ? readings + 1 : 0;
    instant = clock.now;
    return instant + Math.max(0, readings - READINGS_BEFORE_DRIFT) * DRIFT_PER_READING;
  };
  const date = () => epoch + Math.floor(elapsed() + 1e-6);

  replaceMethod(Performance.prototype, "now", elapsed);
  replaceAccessor(Performance.prototype, "timeOrigin", { get: () => epoch });
  replaceAccessor(Event.prototype, "timeStamp", { get: () => clock.now });
  replaceMethod(Date, "now", date);
  replaceMethod(scope, "Date", () => String(new Date()));
  replaceConstructor("Date", (construct, args) => construct(...(args.length ? args : [date()])));

  const dateFormats = Intl.DateTimeFormat.prototype;
  replaceAccessor(dateFormats, "format", {
    get:
      (_self, original) =>
      (/** @type {unknown} */ when = date()) =>
        original()(when),
  });
  replaceMethod(dateFormats, "formatToParts", (original, self, [when = date()]) =>
    original.call(self, when),
  );

  const { Temporal } = scope;
  const zoned = (zone = Temporal.Now.timeZoneId()) =>
    Temporal.Now.instant().toZonedDateTimeISO(zone);
  /** @type {Record<string, (zone?: string) => unknown>} */
  const temporalReadings = {
    instant: () => Temporal.Instant.fromEpochMilliseconds(date()),
    zonedDateTimeISO: zoned,
    plainDateTimeISO: (zone) => zoned(zone).toPlainDateTime(),
    plainDateISO: (zone) => zoned(zone).toPlainDate(),
    plainTimeISO: (zone) => zoned(zone).toPlainTime(),
  };
  for (const [name, read] of Object.entries(temporalReadings)) {
    replaceMethod(Temporal?.Now, name, (_original, _self, [zone]) => read(zone));
  }
}

export function replaceRandomness() {
  // A counter put through an integer hash.
  let counter = 0;
  const next32 = () => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return (bits ^ (bits >>> 15)) >>> 0;
  };
  Math.random = () => (next32() * 2 ** 21 + (next32() >>> 11)) / 2 ** 53;
  replaceMethod(Crypto.prototype, "getRandomValues", (original, self, [array]) => {
    original.call(self, array);
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    for (let index = 0; index < bytes.length; index++) bytes[index] = next32();
    return array;
  });
  replaceMethod(Crypto.prototype, "randomUUID", () =>
    "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => (next32() % 16).toString(16)),
  );
}
