import { ProxyAgent } from "proxy-agent";

type Transport = { connectionTimeout: number; socketTimeout: number; httpsAgent: ProxyAgent };

/** An AWS client's `requestHandler`. The SDK itself knows nothing of HTTPS_PROXY and NO_PROXY. */
export function awsTransport(socketTimeout: number): Transport {
  // The pool is the one that the SDK would make.
  const httpsAgent = new ProxyAgent({ keepAlive: true, maxSockets: 50 });
  // It hands that limit on to the agents within it. Kept here too, it would queue requests that nothing ever starts.
  httpsAgent.maxSockets = Number.POSITIVE_INFINITY;
  return { connectionTimeout: 10_000, socketTimeout, httpsAgent };
}
