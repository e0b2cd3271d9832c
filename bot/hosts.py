"""Procfile hosts wipe their disks, so on one of them the data must be on a volume."""

import os
from collections.abc import Mapping
from pathlib import Path

from bot.errors import SetupError

_RAILWAY = "Attach a volume to this Railway service"
_FLY = "Run `fly volumes create data`, mount it under [mounts] in fly.toml"
# The variable that gives a host away, and how to attach a volume there.
_HOSTS = {
    "RAILWAY_PROJECT_ID": _RAILWAY,
    "RAILWAY_ENVIRONMENT_NAME": _RAILWAY,
    "FLY_APP_NAME": _FLY,
    "FLY_MACHINE_ID": _FLY,
    "DYNO": "Heroku needs a bucket. On Dokku, attach a volume with `dokku storage:mount`",
}
_WIPED = {Path(mount) for mount in ("/", "/app", "/tmp", "/dev/shm", "/run")}


def require_volume(folder: Path, environment: Mapping[str, str]) -> None:
    advice = next((advice for name, advice in _HOSTS.items() if environment.get(name)), None)
    if advice is None:
        return
    folder = folder.resolve()
    if railway := environment.get("RAILWAY_VOLUME_MOUNT_PATH"):
        lasting = folder.is_relative_to(Path(railway).resolve())
    else:
        mount = next(path for path in (folder, *folder.parents) if os.path.ismount(path))
        lasting = advice != _RAILWAY and mount not in _WIPED
    if not lasting:
        raise SetupError(
            f"DATA_DIR {folder} is not on a volume, so this host would wipe every rating. "
            f"{advice}, and set DATA_DIR to a folder on it, or to s3://bucket/prefix."
        )
