// What the lesson says. Words between two * are a term that is being defined, and between two ` code.
// A learner can move the board at any time, so a question states all that it needs.
//
// A new chapter goes last, since links may give its number. It also needs a row in `src/chapter.rs` and in
// `tests/looks.test.js`, and its parts in `index.html`, whose `data-in` lists the layouts that show them.

/**
 * @typedef {object} Question
 * @property {string} text
 * @property {{ label: string, reply: string, isRight: boolean }[]} choices
 * @property {number} [answerAt] The place that shows the answer.
 */

/**
 * A place is what a link has as its `line` in the chapter on the code, and as its `step` in the others.
 * @typedef {object} Page
 * @property {string} name Its name in links and in stored answers, which no other page has.
 * @property {string[]} text
 * @property {number} [at] The place that it opens at.
 * @property {number} [disks] Its tower, if that is not the chapter's usual one.
 * @property {string} [topic] The id of the part that it is about, which a phone shows first.
 * @property {string[]} [notYet] The ids of parts that a later page explains. They are blank until the learner moves the board.
 * @property {Question} [question]
 * @property {string} [task] Something to do, in the place of a question.
 */

/** @type {(label: string, reply: string) => Question["choices"][number]} */
const right = (label, reply) => ({ label, reply, isRight: true });
/** @type {typeof right} */
const wrong = (label, reply) => ({ label, reply, isRight: false });

/** @type {Page[]} */
const PUZZLE = [
  {
    name: "rules",
    text: [
      "A tower of disks stands on peg A. The *goal* is to have the whole tower on peg C. There are three rules:",
      "*1.* Move one disk at a time.",
      "*2.* Take it from the top of a peg.",
      "*3.* Never put it on a smaller disk.",
    ],
    task: "Solve it with one disk, then two, then three. Watch where the others are when the largest disk moves.",
  },
  {
    name: "largest",
    at: 0,
    disks: 3,
    text: [
      "The disks are numbered by size. In a tower of three, disk 3 is the largest, and sooner or later it has to go from A to C.",
    ],
    question: {
      text: "Where must disks 1 and 2 be at that moment?",
      choices: [
        wrong("Both on A", "Then they lie on top of disk 3, and it cannot be lifted."),
        right(
          "Both on B",
          "On A they would lie on disk 3, and on C it would land on them. So the smaller disks must first get out of the way, together. That is the key to the puzzle.",
        ),
        wrong("One on B, one on C", "Then disk 3 would land on a smaller disk, on C."),
      ],
    },
  },
];

/** @type {Page[]} */
const IDEA = [
  {
    name: "block",
    notYet: ["steps"],
    at: 0,
    text: [
      "Each peg has a *role*. The tower stands on the *source*, and has to go to the *target*. The third peg is the *spare*, where disks can wait.",
      "Now pretend that disks 1 to 3 are glued into one *block*, which you can move in one go.",
    ],
    question: {
      text: "Disk 4 has to get to C. Where must the block go first?",
      answerAt: 1,
      choices: [
        right("To B, the spare", "That is step 1. Now nothing lies on disk 4, and C is empty."),
        wrong("To C, the target", "Then disk 4 could not go to C: it would land on smaller disks."),
      ],
    },
  },
  {
    name: "three-steps",
    at: 1,
    text: [
      "With the block out of the way, the rest is easy. Step 2 moves disk 4 to the target. Step 3 puts the block on top of it.",
      "A tower of any height takes the same *three steps*.",
    ],
    task: "Press Next step twice, under the board.",
  },
  {
    name: "smaller",
    at: 0,
    text: [
      "But we cheated: the rules allow only one disk at a time. How does the block really move?",
      "Step 1 says “move disks 1 to 3 from A to B”. That looks like the same puzzle, with one disk fewer.",
    ],
    question: {
      text: "Can disk 4 get in the way, while disks 1 to 3 are moved?",
      choices: [
        right(
          "No",
          "Any of them may lie on disk 4, so it is as good as the floor. Moving the block really is the same puzzle, only smaller.",
        ),
        wrong("Yes", "A disk may go on any larger disk. Is disk 4 larger than all three?"),
      ],
    },
  },
  {
    name: "roles",
    at: 0,
    text: [
      "The smaller puzzle has a source, a target and a spare of its own. It takes disks 1 to 3 from A to B, so its source is A, and its target is B.",
    ],
    question: {
      text: "Which peg is the smaller puzzle's spare?",
      answerAt: 10,
      choices: [
        wrong("A", "A is its source. The spare is neither the source nor the target."),
        wrong("B", "B is the spare of the big puzzle. But the smaller puzzle's disks have to end on B."),
        right(
          "C",
          "The pegs stay where they are, but their roles change. B is the big puzzle's spare, and the smaller one's target. The labels on the board now show the smaller one's roles.",
        ),
      ],
    },
  },
  {
    name: "smallest",
    topic: "steps",
    at: 10,
    text: [
      "The smaller puzzle takes the same three steps, with a block of two disks. Moving that block is a still smaller puzzle. In the list of steps, press Open to see a block's own steps.",
    ],
    question: {
      text: "When can we stop opening blocks?",
      answerAt: 110,
      choices: [
        wrong("At two disks", "Two disks may not move together, so that would still be cheating."),
        right(
          "At one disk",
          "One disk can simply be moved, by the rules. So in the end no cheating is left: every step is made of real moves.",
        ),
        wrong("Never", "Each block has one disk fewer than the last, so that cannot go on for ever."),
      ],
    },
  },
  {
    name: "trust",
    at: 0,
    text: [
      "Must we open every block, to be sure that this works? No. We can move 1 disk. The three steps for 2 disks need only that, so we can move 2. The steps for 3 disks need only a way to move 2, so we can move 3.",
    ],
    question: {
      text: "Suppose that you can move 9 disks. What more do you need, to move 10?",
      choices: [
        wrong("A new plan", "Think of the top 9 as a block. You know how to move that."),
        right(
          "Only the three steps",
          "Move the 9, move disk 10, and move the 9 again. Each size rests on the one below it. So you can *trust* a smaller tower to get moved, without thinking through its moves.",
        ),
      ],
    },
  },
];

/** @type {Page[]} */
const CODE = [
  {
    name: "call",
    at: 0,
    notYet: ["stack-card", "tree-card"],
    text: [
      "A *function* is a recipe with a name, here `hanoi`. Its first line names what it must be told: `n`, the number of disks, and three pegs. The indented lines are its instructions.",
      "Below them is a *call*. It says: follow the recipe now. Its values become `n`, `source`, `spare` and `target`, in that order. (Ignore words such as `def` and `int`.)",
    ],
    question: {
      text: "In `hanoi(3, C, A, B)`, which peg would be `spare`?",
      choices: [
        right("A", "It means: move 3 disks *from* C, *using* A, *to* B."),
        wrong("B", "In that call B comes last, so it would be `target`."),
        wrong("C", "C comes straight after the 3, so it would be `source`."),
      ],
    },
  },
  {
    name: "recursion",
    at: 2,
    notYet: ["stack-card", "tree-card"],
    text: [
      "A call runs the lines from the top. The first two say: if n is 0, stop. Here n is 3, so on it goes, to the three steps.",
      "Step 2 *prints* a move: it writes it out. Steps 1 and 3 have to move the block. That is a smaller tower, so they call `hanoi` again. A function that calls itself is *recursive*.",
    ],
    question: {
      text: "How many disks does step 1's call get, when n is 3?",
      choices: [
        right(
          "2",
          "It gets `n - 1`, which is all but the largest. Solving a problem by a smaller one of its own kind is *recursion*.",
        ),
        wrong("3", "Look at the first value in step 1's brackets."),
      ],
    },
  },
  {
    name: "places",
    at: 2,
    notYet: ["stack-card", "tree-card"],
    text: [
      "Why are the pegs in another order in step 1? A call reads them by position: *from*, *using*, *to*. Step 1 has to take the block to the spare peg, so `spare` goes last, in the place for “to”: `hanoi(n - 1, source, target, spare)`.",
    ],
    question: {
      text: "`n` is 3, `source` is A, `spare` is B and `target` is C. Which call does step 1 make?",
      answerAt: 4,
      choices: [
        wrong(
          "hanoi(2, A, B, C)",
          "That would take the block to C, where disk 3 has to go. Put in the peg for each name, in step 1's order.",
        ),
        right(
          "hanoi(2, A, C, B)",
          "From A, using C, to B. Each call has its own copy of the four names. In the call for 2 disks, `target` is B. In the call for 3 disks, it is still C.",
        ),
      ],
    },
  },
  {
    name: "stack",
    topic: "stack-card",
    notYet: ["tree-card"],
    at: 7,
    text: [
      "A call that makes another one *waits* until that one has finished. The *call stack* lists the calls that have begun and not finished. Only the newest one is running. The board shows that call's roles, and greys out the disks that are not its job.",
    ],
    question: {
      text: "The call for 3 disks has made one for 2, and that has made one for 1. How many calls are waiting?",
      choices: [
        wrong("1", "The call for 2 disks waits. But has the call for 3 disks finished?"),
        right(
          "2",
          "The calls for 3 disks and for 2 both wait at their step 1. The stack remembers where each has to go on.",
        ),
        wrong("3", "Three calls have begun, but the newest one is running."),
      ],
    },
  },
  {
    name: "base-case",
    notYet: ["tree-card"],
    at: 9,
    text: [
      "Each call hands on one disk fewer: 3, 2, 1, 0. We could stop at one disk, as before, but stopping at none is shorter to write. When n is 0, `return` ends the call before it can make another. The size at which the calls stop is the *base case*.",
    ],
    question: {
      text: "What would the calls do without that `if` and `return`?",
      answerAt: 11,
      choices: [
        wrong("Stop at 0 anyway", "The computer knows nothing of disks. To it, 0 − 1 is just −1."),
        right(
          "Never stop",
          "The call for 0 would make one for −1, that one for −2, and so on. The stack would fill up, and the program would crash. That is a *stack overflow*.",
        ),
      ],
    },
  },
  {
    name: "return",
    topic: "stack-card",
    notYet: ["tree-card"],
    at: 11,
    text: [
      "To *return* is to finish a call. A call returns at the word `return`, or when it has run its last line. It leaves the stack, and the call that was waiting for it wakes up.",
    ],
    question: {
      text: "The call for 1 disk waits at step 1, for the call for 0 disks. That one returns. What happens to the call for 1 disk?",
      answerAt: 13,
      choices: [
        wrong("It ends", "A return ends only one call, and this one has steps left to do."),
        wrong("It starts over", "The stack has remembered how far it had come."),
        right(
          "It does step 2",
          "It goes on from where it stopped, with its own n and pegs. So it prints the very first move: disk 1 from A to C.",
        ),
      ],
    },
  },
  {
    name: "second-call",
    topic: "learn-player",
    notYet: ["tree-card"],
    at: 34,
    text: [
      "Now we jump ahead, to step 2 of the call for 3 disks. We need not follow the lines in between. As in chapter 2, *trust* the smaller call: it was told to put two disks on B, and there they are.",
    ],
    question: {
      text: "Step 3 has to take the block from B to C. Which call does that?",
      answerAt: 36,
      choices: [
        right(
          "hanoi(2, B, A, C)",
          "From B, using A, to C. In the names of the call for 3 disks, that is `spare, source, target`, just as step 3 has it.",
        ),
        wrong("hanoi(2, B, C, A)", "The order is from, using, to. This call would take the block to A."),
      ],
    },
  },
  {
    name: "tree",
    topic: "tree-card",
    at: 36,
    text: [
      "The stack shows only the calls that are under way. The *call tree* shows every call of the whole run, with the first at the top. Each call that has disks makes two more calls, and prints one move of its own.",
    ],
    question: {
      text: "In the tree for 3 disks, how many calls have n = 1?",
      choices: [
        wrong("2", "There are two with n = 2, and each of those makes two calls."),
        right(
          "4",
          "Each of them moves disk 1. So disk 1 moves four times, disk 2 twice, and disk 3 once: seven moves in all.",
        ),
        wrong("8", "Those are the calls with n = 0, at the very bottom."),
      ],
    },
  },
  {
    name: "whole-run",
    topic: "learn-player",
    at: 0,
    text: [
      "That is all there is to the program. The marked line is the one that is running, and the sentence under the board says what it does.",
      "Next runs one line. When you trust a smaller call, Step over runs all of it at once.",
    ],
    task: "Press Next, under the board, to follow the run. Before each press, try to say what will happen.",
  },
];

/** @type {Page[]} */
const TURN = [
  {
    name: "exercise",
    text: [
      "Now write the function yourself. Think only about the three steps, and trust each smaller call to do its job.",
    ],
    task: "Choose a base case, order the lines with ↑ and ↓, fill the blanks, and press Run.",
  },
  {
    name: "python",
    text: ["Now type real Python. Go on from here, or paste any program for the puzzle, such as one from a tutorial."],
    task: "Press Run. It is tried with 1 to 8 disks, and you can step through one run.",
  },
];

/** @type {Page[]} */
const COST = [
  {
    name: "count",
    text: [
      "How many moves does a tower take? The three steps tell us: the moves of the smaller tower, one move for the largest disk, and the moves of the smaller tower again.",
    ],
    task: "Work out the next two counts.",
  },
  {
    name: "shortest",
    text: [
      "Each new disk doubles the moves, and adds one. The counts 1, 3, 7, 15 are each one less than 2, 4, 8, 16. Next comes 15 + 1 + 15 = 31, one less than 32, and so on. So n disks take *2ⁿ − 1* moves, where 2ⁿ means n twos multiplied together.",
    ],
    question: {
      text: "Could a cleverer plan take fewer moves?",
      choices: [
        wrong("Yes", "Which of the three steps could it leave out?"),
        right(
          "No",
          "In any plan the block must get off the largest disk, that disk must move, and the block must get onto it again. Our plan does nothing else, at every size.",
        ),
      ],
    },
  },
  {
    name: "memory",
    text: [
      "At one move a second, 64 disks take billions of years. But time is the only trouble: the computer has to remember only the calls on the stack. For 3 disks, those are at most the calls for 3, 2, 1 and 0.",
    ],
    question: {
      text: "For 10 disks, how many calls are on the stack at most?",
      choices: [
        right(
          "11",
          "One for each disk, and one for the base case. One more disk doubles the time, but adds just one call to the stack. Try it with the slider.",
        ),
        wrong("1,023", "That is the number of moves. A call leaves the stack as soon as it returns."),
      ],
    },
  },
];

/** @type {Page[]} */
const BINARY = [
  {
    name: "counting",
    notYet: ["graph-card"],
    topic: "counter-card",
    at: 0,
    text: [
      "The same moves can be found just by counting, in *binary*. Binary is counting with only two digits, 0 and 1.",
      "In everyday counting, a digit that passes 9 goes back to 0, and the one to its left goes up: 09, 10. Binary does that after 1. So 0, 1, 2 and 3 are written 000, 001, 010 and 011.",
    ],
    question: {
      text: "What comes after 011?",
      answerAt: 4,
      choices: [
        wrong("012", "Binary has no digit 2."),
        right(
          "100",
          "That is 4. Both 1s go back to 0, and the digit to their left goes up, just as 099 is followed by 100.",
        ),
        wrong("111", "The rightmost 1 cannot go up, so it has to go back to 0."),
      ],
    },
  },
  {
    name: "which-disk",
    notYet: ["graph-card"],
    topic: "counter-card",
    at: 5,
    text: [
      "Give each disk a digit: disk 1 has the rightmost, disk 2 the next, and so on. At each count, exactly one digit turns from 0 to 1. That is the disk to move.",
    ],
    question: {
      text: "The count goes from 101 to 110. Which disk moves?",
      answerAt: 6,
      choices: [
        wrong("Disk 1", "Its digit turned from 1 to 0. Look for the one that turned to 1."),
        right("Disk 2", "The middle digit turned from 0 to 1, and that is disk 2's."),
        wrong("Disk 3", "Its digit was 1 already."),
      ],
    },
  },
  {
    name: "which-peg",
    notYet: ["graph-card"],
    at: 1,
    text: [
      "The digit does not say where the disk goes. Disk 1 always goes round in a circle: A → C → B → A if the tower has an odd number of disks, and A → B → C → A if it has an even number. For the other disks, the puzzle's rules decide.",
    ],
    question: {
      text: "Disk 1 is on C, and disk 2 has to leave A. Where to?",
      answerAt: 2,
      choices: [
        right("B", "No disk may go on disk 1. So any other disk only ever has one peg to go to."),
        wrong("C", "It would land on disk 1, which is smaller."),
      ],
    },
  },
  {
    name: "why-counting",
    notYet: ["graph-card"],
    at: 3,
    topic: "counter-card",
    text: [
      "Why does counting give the right moves? Because it has the same three steps. First the two digits on the right count from 00 to 11. Then the left digit turns to 1. Then the two on the right count from 00 to 11 again.",
    ],
    question: {
      text: "The two digits on the right count from 00 to 11. What does that do on the board?",
      answerAt: 4,
      choices: [
        right(
          "Moves the block",
          "They belong to disks 1 and 2. So the block moves, then disk 3, and then the block again.",
        ),
        wrong("Moves disk 3", "Disk 3 has the left digit, which turns to 1 only once."),
      ],
    },
  },
  {
    name: "by-counting",
    topic: "counter-card",
    at: 0,
    text: [
      "Now solve the tower by counting, from 000 up to 111. To add one in binary, turn the rightmost 0 to 1. Any 1s to its right go back to 0.",
    ],
    task: "In the counter, press the digit that turns to 1 next.",
  },
  {
    name: "triangle",
    topic: "graph-card",
    at: 0,
    text: [
      "The *triangle* is a map of the puzzle. Each word in it is one way that the disks can stand: it gives each disk's peg, from the largest disk down. A line joins two words that are one move apart.",
    ],
    question: {
      text: "How many different moves can be made from AAA?",
      answerAt: 1,
      choices: [
        wrong("1", "Only disk 1 can move. But how many pegs can it go to?"),
        right(
          "2",
          "Disk 1 can go to B or to C, so two lines leave AAA. The shortest solution runs straight along one side, to CCC. Press Next to follow it.",
        ),
        wrong("3", "Count the lines that leave the corner AAA."),
      ],
    },
  },
];

/** @type {Record<string, { title: string, tab: string, pages: Page[] }>} By the chapters' names in links. */
export const WORDS = {
  puzzle: { title: "The puzzle", tab: "Puzzle", pages: PUZZLE },
  idea: { title: "The idea", tab: "Idea", pages: IDEA },
  code: { title: "The code", tab: "Code", pages: CODE },
  turn: { title: "Your turn", tab: "Your turn", pages: TURN },
  cost: { title: "The cost", tab: "Cost", pages: COST },
  binary: { title: "Without recursion", tab: "Binary", pages: BINARY },
};
