/** Replies that say yes, or no, and nothing else. */
export const AGREES =
  /^(?:y|yes|yes,? please|ok|okay|sure|confirm|book it|好的?|是的?|可以|确认(?:预订)?|确定)[.!。！]?$/i;
export const DECLINES = /^(?:n|no|no,? thanks|cancel|don'?t|不|不要了?|不订了?|不用了?|算了|取消)[.!。！]?$/i;
