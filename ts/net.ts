/** `aigis-kem/net`: sessions as Node's sockets, in the manner of `node:tls`. */
export { Agent, type AgentOptions } from './net/agent.ts';
export { type ConnectOptions, connect } from './net/connect.ts';
export { type SecureOptions, secure } from './net/secure.ts';
export type { SecureSocket } from './net/socket.ts';
export { AigisError, type AigisErrorCode } from './shared/errors.ts';
