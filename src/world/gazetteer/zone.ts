/** Timetables and opening hours in Xinjiang are given in Beijing time. */
export const travelZone = (zone: string): string => (zone === "Asia/Urumqi" ? "Asia/Shanghai" : zone);
