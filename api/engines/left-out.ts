// The bundle gives aws-local-stepfunctions this module in place of the Lambda client, with which it would call
// real AWS for a Task that has no handler, and of the validator, which is slow to load and runs in the tests.

function leftOut(): never {
  throw new Error("the local engine cannot call AWS or validate a definition");
}

export { leftOut as InvokeCommand, leftOut as LambdaClient, leftOut as fromCognitoIdentityPool };
export default leftOut;
