"use strict";
// A puzzle being solved by hand. Its whole state is a list of moves, each of them a
// { cell, value }, a GUESS that marks a point, a RETURN to the latest mark, or a GIVE_UP of that mark.

const GUESS = "guess", RETURN = "return", GIVE_UP = "give up";

class Game {
  constructor(moves = []) {
    this.moves = moves;
    this.tree = new Tree(moves.length);
    this.guesses = []; // the nodes that were marked
    for (const move of moves) {
      this.tree.advance();
      if (move === GUESS) this.guesses.push(this.tree.tip);
      else if (move === GIVE_UP) this.guesses.pop();
      else if (move === RETURN) while (this.tree.tip !== this.guesses.at(-1)) this.tree.pop();
      else {
        if (this.tree.tip === this.guesses.at(-1)) this.tree.remarks.set(this.tree.step, "guess");
        this.tree.push(move.cell, move.value);
      }
    }
    this.path = []; // nodes, from the first
    for (let node = this.tree.tip; node; node = this.tree.parent[node]) this.path.unshift(node);
    this.board = [...DATA.start];
    for (const node of this.path) this.board[this.tree.cell[node]] = this.tree.value[node];
    this.breaches = DATA.puzzle.units.flatMap((unit) => breachesOf(unit, this.board));
  }

  get isSolved() { return !this.board.includes(EMPTY) && !this.breaches.length; }

  /** The nodes of the path that lie past the latest guess. */
  get sinceGuess() { return this.path.slice(this.path.indexOf(this.guesses.at(-1)) + 1); }

  get isAtGuess() { return this.guesses.length > 0 && !this.sinceGuess.length; }
  get canGoBack() { return this.guesses.length > (this.isAtGuess ? 1 : 0); }

  /** How many times one must go back to take back the guess in a cell, or 0 if it holds no guess. */
  backsToUndo(cell) {
    const guessed = this.guesses.map((mark) => this.path[this.path.indexOf(mark) + 1]).filter(Boolean);
    const index = guessed.findLastIndex((node) => this.tree.cell[node] === cell && this.tree.value[node] === this.board[cell]);
    return index < 0 ? 0 : guessed.length - index;
  }

  /** The game with a cell changed. A change of mind replaces the old move: it is no dead end. */
  with(cell, value) {
    const old = this.sinceGuess.find((node) => this.tree.cell[node] === cell);
    const without = old ? new Game(this.moves.filter((_, index) => index + 1 !== old)) : this;
    return without.board[cell] === value ? without : new Game([...without.moves, { cell, value }]);
  }

  guess() { return new Game([...this.moves, GUESS]); }

  /** The game at the latest guess or, if it is there already, at the one before. */
  back() { return new Game([...this.moves, ...(this.isAtGuess ? [GIVE_UP] : []), RETURN]); }

  /** What has been tried first at the point where the game stands. */
  tried() {
    const nodes = this.tree.childrenOf(this.tree.tip, this.tree.step).reverse();
    return [...new Set(nodes.map((node) => `${valueName(this.tree.value[node])} in ${cellName(this.tree.cell[node])}`))];
  }
}
