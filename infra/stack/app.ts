#!/usr/bin/env node
import { App, Stack, Validations } from 'aws-cdk-lib';
import { AwsSolutionsChecks } from 'cdk-nag';
import { parse } from 'yaml';
import { Minds } from './minds.ts';

const app = new App();
const stackName = String(app.node.tryGetContext('stack') ?? 'Tokenminds');
const stack = new Stack(app, stackName, { terminationProtection: true });
// `-c NAME=VALUE` gives text, and cdk.json gives JSON.
const fromContext = (name: string) => {
  const value = app.node.tryGetContext(name);
  return typeof value === 'string' ? parse(value) : value;
};
new Minds(stack, 'Minds', {
  ceilings: fromContext('ceilings'),
  jobConcurrency: fromContext('jobConcurrency'),
  wakeConcurrency: fromContext('wakeConcurrency'),
  wakeAlarmHours: fromContext('wakeAlarmHours'),
});
Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
