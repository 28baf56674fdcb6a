import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import type { Database } from '../store/items.ts';
import { AWS_OPTIONS } from './aws-options.ts';
import { tableVariable, variable } from './environment.ts';

export const database: Database = {
  client: new DynamoDBClient(AWS_OPTIONS),
  tableName: (table) => variable(tableVariable(table)),
};
