import { keys } from "../core/io/store/layout.ts";

const ORIGIN = "releases";

/** Serves `releases/<dataset>/…` of the private bucket to anyone, as `https://<domain>/<dataset>/…`. */
export function createCdn(name: string, releases: sst.aws.Bucket): aws.cloudfront.Distribution {
  const access = new aws.cloudfront.OriginAccessControl("ReleasesAccess", {
    // CloudFront's names are global, so a stage's name alone would collide between regions.
    name: $interpolate`${name}-${aws.getRegionOutput().region}`,
    originAccessControlOriginType: "s3",
    signingBehavior: "always",
    signingProtocol: "sigv4",
  });
  return new aws.cloudfront.Distribution("ReleasesCdn", {
    comment: name,
    enabled: true,
    isIpv6Enabled: true,
    origins: [
      {
        originId: ORIGIN,
        domainName: releases.nodes.bucket.bucketRegionalDomainName,
        originPath: `/${keys.datasets.slice(0, -1)}`,
        originAccessControlId: access.id,
      },
    ],
    defaultCacheBehavior: behaviour("Managed-CachingOptimizedForUncompressedObjects"),
    // The one file that changes: it names the latest version and the withdrawn ones.
    orderedCacheBehaviors: [{ pathPattern: "/*/index.json", ...behaviour("Managed-CachingDisabled") }],
    // A release, withdrawal or signature that is missing now may be there in a moment.
    customErrorResponses: [{ errorCode: 404, errorCachingMinTtl: 1 }],
    restrictions: { geoRestriction: { restrictionType: "none" } },
    viewerCertificate: { cloudfrontDefaultCertificate: true },
  });
}

function behaviour(cachePolicy: string): aws.types.input.cloudfront.DistributionDefaultCacheBehavior {
  const { getCachePolicyOutput, getOriginRequestPolicyOutput, getResponseHeadersPolicyOutput } =
    aws.cloudfront;
  return {
    targetOriginId: ORIGIN,
    viewerProtocolPolicy: "https-only",
    allowedMethods: ["GET", "HEAD", "OPTIONS"],
    cachedMethods: ["GET", "HEAD"],
    // Ranges and checksums are of the stored bytes.
    compress: false,
    cachePolicyId: getCachePolicyOutput({ name: cachePolicy }).apply(({ id }) => id ?? ""),
    // S3 answers a browser's preflight. CloudFront adds the CORS headers to the rest, cached or not.
    originRequestPolicyId: getOriginRequestPolicyOutput({ name: "Managed-CORS-S3Origin" }).apply(
      ({ id }) => id ?? "",
    ),
    responseHeadersPolicyId: getResponseHeadersPolicyOutput({ name: "Managed-CORS-With-Preflight" }).id,
  };
}
