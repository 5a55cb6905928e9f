/** Calls to `puzzle-kit`, one at a time, in a worker that can be ended. */

import type { Loader } from "./loading";
import type { Calls, Fault, FromWorker, ToWorker } from "./protocol";

export class Cancelled extends Error {}

/** The kit would not do it, and says why. */
export class Refusal extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}

export type Reply<Name extends keyof Calls> = Calls[Name][1] & { file: Blob; milliseconds: number };

class Crash extends Error {}

export class Kit {
  private worker: Worker | undefined;
  private abort: ((reason: Error) => void) | undefined;

  /** A request that traps in the module of `load` is made again in that of `fallback`. */
  constructor(
    private readonly onProgress: (fraction: number) => void,
    private load: Loader,
    private readonly fallback: Loader = load,
  ) {}

  async call<Name extends keyof Calls>(
    name: Name,
    request: Calls[Name][0],
    file?: Blob,
  ): Promise<Reply<Name>> {
    const [text, first] = [JSON.stringify({ [name]: request }), this.load];
    const reply = await this.send(first, text, file).catch((error: unknown) => {
      if (!(error instanceof Crash) || first === this.fallback) throw error;
      return this.send(this.fallback, text, file);
    });
    return reply as Reply<Name>;
  }

  /** Ends the call that is under way, if there is one. */
  cancel(): void {
    if (this.abort) this.end(new Cancelled());
  }

  private send(load: Loader, request: string, file: Blob | undefined): Promise<object> {
    return new Promise<object>((resolve, reject) => {
      this.abort = reject;
      this.worker ??= new Worker("worker.js");
      const worker = this.worker;
      worker.onerror = () => this.end(new Error("The solver could not be started."));
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if (worker !== this.worker) return;
        if ("progress" in data) this.onProgress(data.progress);
        else if ("crash" in data) this.end(new Crash(`The solver stopped (${data.crash}).`));
        else if ("fault" in data.reply) reject(new Refusal(data.reply.fault as Fault));
        else resolve({ ...data.reply, file: data.file, milliseconds: data.milliseconds });
      };
      load().then((module) => {
        if (worker !== this.worker) return;
        this.load = load;
        worker.postMessage({ module, request, file } satisfies ToWorker);
      }, reject);
    }).finally(() => {
      this.abort = undefined;
    });
  }

  private end(reason: Error): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.abort?.(reason);
  }
}
