import type { Stretch } from "../api/generated";

/** What stands in one place of the list: an item, by its index, or the marker that heads an abandoned stretch. */
export type Place = number | Stretch;

export const stretchOf = (abandoned: Stretch[] | undefined, index: number) =>
  abandoned?.find(({ from, to }) => from <= index && index < to);

/** The list's places. An abandoned stretch has only its marker, unless `opened` holds its first index. */
export function layOut(total: number, abandoned: Stretch[] | undefined, opened: number[]): Place[] {
  const starts = new Map(abandoned?.map((stretch) => [stretch.from, stretch]));
  const places: Place[] = [];
  for (let index = 0; index < total; index++) {
    const stretch = starts.get(index);
    if (stretch) places.push(stretch);
    if (stretch && !opened.includes(index)) index = stretch.to - 1;
    else places.push(index);
  }
  return places;
}
