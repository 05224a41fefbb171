const OFF = /\b(?:off|stop|cancel|revoke|disable|remove|delete|no|don'?t|mute)\b|关|取消|撤销|停|别|不[要用]/i;
const ON = /\b(?:on|start|enable|set|send|yes|remind)\b|开|设|要|提醒我/i;

/** What follows a command such as /reminders: true for on, and undefined where it says neither. */
export const readSwitch = (text: string): boolean | undefined => (OFF.test(text) ? false : ON.test(text) || undefined);
