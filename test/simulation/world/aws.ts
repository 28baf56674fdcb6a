import { outside } from './outside.ts';
import { strikes } from './run.ts';

export const failure = (name, message = name) => Object.assign(new Error(message), { name });

export function awsCall(operation, perform, kind) {
  const orFail = () => {
    if (strikes('throttling')) throw failure('ThrottlingException');
    if (strikes('call to AWS fails')) throw failure('InternalServerError');
    return perform();
  };
  return outside(operation, orFail, kind);
}

/** Answers the commands of every client of one kind. */
export function serve(Client, operations) {
  Client.prototype.send = (command) => {
    const operation = command.constructor.name.replace(/Command$/, '');
    if (!operations[operation]) throw new Error(`The simulator has no ${operation}.`);
    return operations[operation](command.input);
  };
}
