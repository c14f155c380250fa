/** The latest of a kind of request. The reply to an earlier one is dropped, however late it comes. */
export class Job {
  #turn = 0;
  result = null;
  failure = null;
  running = false;

  get idle() {
    return !this.result && !this.failure && !this.running;
  }

  clear() {
    this.#turn += 1;
    this.result = this.failure = null;
    this.running = false;
  }

  /** Whether it is still the latest when it ends. */
  async run(request) {
    this.clear();
    this.running = true;
    const turn = this.#turn;
    const outcome = await request().then(
      (result) => ({ result }),
      (failure) => ({ failure }),
    );
    if (turn === this.#turn) Object.assign(this, outcome, { running: false });
    return turn === this.#turn;
  }
}
