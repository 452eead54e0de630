module example.com/fleet

go 1.25

require example.com/cdk8s-preprovisioned-go/cdk8spreprovisioned v0.0.0

// What `npm run package:go` writes.
replace example.com/cdk8s-preprovisioned-go/cdk8spreprovisioned => ../../dist/go/cdk8spreprovisioned
