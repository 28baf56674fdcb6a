import { CfnOutput, Duration, Stack, Validations } from 'aws-cdk-lib';
import { HttpApi, HttpMethod, HttpStage } from 'aws-cdk-lib/aws-apigatewayv2';
import { HttpLambdaIntegration } from 'aws-cdk-lib/aws-apigatewayv2-integrations';
import {
  CachePolicy,
  CacheQueryStringBehavior,
  Distribution,
  ViewerProtocolPolicy,
} from 'aws-cdk-lib/aws-cloudfront';
import { HttpOrigin } from 'aws-cdk-lib/aws-cloudfront-origins';
import type { Function as Lambda } from 'aws-cdk-lib/aws-lambda';
import { Construct } from 'constructs';
import { EXPLORER_URL_VARIABLE } from '../../functions/core/lambda/environment.ts';
import { QUERY_NAMES } from '../../functions/site/query.ts';

/** Of requests that CloudFront's cache cannot answer. It bounds the site's bill and its share of Lambda. */
const THROTTLE = { rateLimit: 20, burstLimit: 40 };

const ACKNOWLEDGED = {
  'AwsSolutions-APIG1': 'The site is public and read-only, and keeps no record of its readers.',
  'AwsSolutions-APIG4': 'All that the site can read is public.',
  'AwsSolutions-CFR1': 'Holders are everywhere.',
  'AwsSolutions-CFR2': 'The origin is throttled and can write nothing.',
  'AwsSolutions-CFR3': 'The site keeps no record of its readers.',
  'AwsSolutions-CFR4': "The least TLS version of CloudFront's own certificate cannot be set.",
};

/** CloudFront, then an HTTP API for the throttle that a function URL lacks, then the function. */
export function makeSite(parent: Construct, site: Lambda): Distribution {
  const scope = new Construct(parent, 'Site');
  const { region, urlSuffix } = Stack.of(scope);
  site.addEnvironment(EXPLORER_URL_VARIABLE, 'https://explorer.solana.com');

  const httpApi = new HttpApi(scope, 'Api', { createDefaultStage: false });
  const integration = new HttpLambdaIntegration('Function', site);
  for (const path of ['/', '/{path+}'])
    httpApi.addRoutes({ path, methods: [HttpMethod.GET, HttpMethod.HEAD], integration });
  new HttpStage(scope, 'Stage', { httpApi, autoDeploy: true, throttle: THROTTLE });

  const distribution = new Distribution(scope, 'Distribution', {
    defaultBehavior: {
      origin: new HttpOrigin(`${httpApi.apiId}.execute-api.${region}.${urlSuffix}`),
      viewerProtocolPolicy: ViewerProtocolPolicy.REDIRECT_TO_HTTPS,
      cachePolicy: new CachePolicy(scope, 'Cache', {
        defaultTtl: Duration.seconds(10),
        queryStringBehavior: CacheQueryStringBehavior.allowList(...QUERY_NAMES),
        enableAcceptEncodingGzip: true,
        enableAcceptEncodingBrotli: true,
      }),
    },
  });
  for (const [id, reason] of Object.entries(ACKNOWLEDGED))
    Validations.of(scope).acknowledge({ id, reason });
  new CfnOutput(scope, 'Url', { key: 'Site', value: `https://${distribution.domainName}` });
  return distribution;
}
