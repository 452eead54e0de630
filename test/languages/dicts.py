"""Gives the library dicts wherever it takes a struct. Prints, for each case, its objects or its error."""

import collections
import json
import pathlib
import re
import sys

import cdk8s
import cdk8s_preprovisioned as pp
import jsii
from cdk8s_preprovisioned import bootstrap_v1beta1 as bootstrap
from cdk8s_preprovisioned import core_v1 as core
from cdk8s_preprovisioned import preprovisioned_v1alpha1 as konvoy
from cdk8s_preprovisioned import resource_v1 as resource


def stack(app, **control_plane):
    return pp.PreprovisionedClusterStack(
        app,
        "prod",
        kubernetes_version="1.34.3",
        endpoint=pp.ControlPlaneEndpoint.load_balancer("prod.example.com"),
        ssh={"user": "konvoy"},
        control_plane={"hosts": pp.Hosts.of(["192.0.2.11"]), **control_plane},
    )


def chart(app):
    return cdk8s.Chart(app, "chart", namespace="default")


def kubeadm(app, spec):
    bootstrap.KubeadmConfigTemplate(chart(app), "a", spec={"template": {"spec": spec}})


def slice_with(app, attribute):
    devices = [{"name": "a", "attributes": {"model": attribute}}]
    pool = {"name": "a", "generation": 1, "resource_slice_count": 1}
    resource.ResourceSlice(chart(app), "a", spec={"driver": "a.example.com", "pool": pool, "devices": devices})


def claim(app, **props):
    request = {"name": "gpu", "device_class": pp.DeviceClass.from_name("gpu.example.com")}
    pp.ResourceClaim(chart(app), "a", requests=[request], **props)


def operator(app, rule):
    pp.OperatorExtension(
        chart(app),
        "a",
        olm=pp.OlmRelease.upstream("1.10.0"),
        install_namespace="a",
        package_name="a",
        permissions=pp.InstallerPermissions.from_rules([rule]),
    )


VOLUME = {"name": "a", "host_path": "/a"}
OWNER = {"api_version": "v1", "kind": "Secret", "name": "a", "uid": "a"}

# Each place puts one key into a dict there. Then come that key, its value, and what the objects must then show.
PLACES = {
    "a prop": (lambda app, key: stack(app, **key), "object_name", "named", '"name": "named"'),
    "a list": (
        lambda app, key: stack(app, api_server_volumes=[{**VOLUME, **key}]),
        "mount_path",
        "/b",
        '"mountPath": "/b"',
    ),
    "a list in a struct": (
        lambda app, key: core.ConfigMap(
            chart(app), "a", metadata=cdk8s.ApiObjectMetadata(owner_references=[{**OWNER, **key}])
        ),
        "block_owner_deletion",
        True,
        '"blockOwnerDeletion": true',
    ),
    "a tuple": (
        lambda app, key: stack(app, api_server_volumes=(collections.OrderedDict(VOLUME, **key),)),
        "mount_path",
        "/b",
        '"mountPath": "/b"',
    ),
    "a list that is an argument": (
        lambda app, key: operator(app, {"api_groups": [""], "resources": ["pods"], "verbs": ["get"], **key}),
        "resource_names",
        ["only"],
        '"resourceNames": ["only"]',
    ),
    "a list in an L1": (
        lambda app, key: kubeadm(app, {"users": [{"name": "a", **key}]}),
        "home_dir",
        "/a",
        '"homeDir": "/a"',
    ),
    "a dict in a list": (
        lambda app, key: konvoy.PreprovisionedMachineList(
            chart(app),
            "a",
            items=[{"metadata": {"name": "a"}, "spec": {"inventory_ref": {"name": "a"}, **key}}],
        ),
        "provider_id",
        "first",
        '"providerID": "first"',
    ),
    "a map in a list": (lambda app, key: slice_with(app, key), "string", "a100", '"model": {"string": "a100"}'),
}


def outcome(work):
    try:
        app = pp.FleetApp()
        work(app)
        return json.dumps(app.render().objects("management"))
    except Exception as error:
        return f"error: {error}"


def camel(name):
    return re.sub(r"_(.)", lambda match: match[1].upper(), name)


def parameters(value):
    return outcome(lambda app: claim(app, config=[{"driver": "gpu.example.com", "parameters": value}]))


class Labelled(cdk8s.Chart):
    def to_json(self):
        return [{**each, "metadata": {**each["metadata"], "labels": {"a_b": "c"}}} for each in super().to_json()]


@jsii.implements(pp.IRule)
class Seen:
    id = property(lambda self: "seen")
    severity = property(lambda self: pp.Severity.WARNING)
    summary = property(lambda self: "Every ConfigMap is reported.")

    def check(self, manifests):
        return [pp.Violation(object=each, message="Seen.", fix="None.") for each in manifests.of_kind("ConfigMap")]


def house_rule():
    path = pathlib.Path(sys.argv[1], "a.yaml")
    path.write_text("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n")
    return [each.rule for each in pp.Checks.run_on_files([str(path)], rules=[Seen()])]


print(
    json.dumps(
        {
            "places": {
                name: {
                    "shows": shows,
                    "key": key,
                    "snake": outcome(lambda app: place(app, {key: value})),
                    "camel": outcome(lambda app: place(app, {camel(key): value})),
                    "misspelt": outcome(lambda app: place(app, {key + "x": value})),
                }
                for name, (place, key, value, shows) in PLACES.items()
            },
            "twice": outcome(lambda app: stack(app, api_server_volumes=[{**VOLUME, "hostPath": "/b"}])),
            "missing": outcome(lambda app: stack(app, api_server_volumes=[{"name": "a"}])),
            "free": parameters({"snake_key": [{"camelKey": (1, 2)}]}),
            "unwritable": parameters({"levels": {1, 2}}),
            "chart": outcome(lambda app: core.ConfigMap(Labelled(app, "a"), "a")),
            "rule": house_rule(),
        }
    )
)
