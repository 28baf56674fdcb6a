#!/usr/bin/env node
import { App, Stack, Validations } from 'aws-cdk-lib';
import { AwsSolutionsChecks } from 'cdk-nag';
import { Minds } from './minds.ts';

const app = new App();
const stackName = String(app.node.tryGetContext('stack') ?? 'Tokenminds');
const stack = new Stack(app, stackName, { terminationProtection: true });
new Minds(stack, 'Minds');
Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
