// The server writes for programmers, and names fields and limits. This rewords it for a player.

/** By the error's code, where its message has nothing for a player. @type {Record<string, string | undefined>} */
export const PLAIN_ERRORS = {
  body_too_large: "it is larger than this server accepts",
  limit_exceeded: "it is more than this server allows",
  overloaded: "the server is busy",
  rate_limited: "the server is busy",
  shutting_down: "the server is restarting",
  unauthorized: "this server needs a token",
};

/** @type {[RegExp, string][]} */
const REWORDINGS = [
  [/; this was read as \w+, but looks like (\w+): give game=\w+/, "; it looks like a game of $1"],
  [/: for that, give game=\w+/, ""],
  [/say who moves with to_move/, "say who is to move"],
  [/With no (to_move|state), (\w)/, "$2"],
  [/give size if the board is larger/, "choose a size if the board is larger"],
  [/ unless komi is given/, ""],
  [/: give opening_rule/, ": choose one"],
  [/ ?\(a set-up that is past placement[^)]*\)|; if not, give the state \S+/, ""],
  [/ and no captures= in state/, ""],
  [/: state does not have \S+/, ""],
  [/needs format=pos/, "needs a name that ends in .pos"],
  [/ \(curl [^)]*\)|: the field rule sets the rule|, written as offer:SQUARE/, ""],
  [/from n=1 to n=/, "from 1 to "],
  [/n=(\d+) to stay (\w+) and offer that many/, "stay $2 and offer $1"],
  [/\bthe record\b/g, "the file"],
];

/** A move as a player reads it: `offer:g7` as "offer g7", and `n=4` as "4 offers". @param {string} text */
export function moveName(text) {
  return text
    .replace(/\boffer:/g, "offer ")
    .replace(/\bn=1\b/g, "1 offer")
    .replace(/\bn=(\d+)/g, "$1 offers");
}

/** What is quoted came from the person, and stays. @param {string} text */
export function plain(text) {
  const reworded = REWORDINGS.reduce(
    (words, [pattern, replacement]) => words.replace(pattern, replacement),
    text,
  );
  return reworded.replace(/"[^"]*"|[^"]+/g, (part) =>
    part.startsWith('"') ? part : moveName(part).replace(/(?<=[a-z])[_=](?=\w)/g, " "),
  );
}
