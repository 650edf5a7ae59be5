"""Sharing through a real MinIO server, on loopback."""

import os
import shutil
import socket
import subprocess

import pytest
from s3fs import S3FileSystem

KEY, SECRET = "team", "a-secret-for-this-test"


@pytest.fixture
def server(tmp_path):
    if not shutil.which("minio"):
        pytest.skip("minio is not installed")
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    command = ["minio", "server", "--address", address, "--certs-dir", tmp_path / "certs", tmp_path / "disk"]
    settings = {"ROOT_USER": KEY, "ROOT_PASSWORD": SECRET, "UPDATE": "off", "BROWSER": "off"}
    environment = os.environ | {f"MINIO_{name}": value for name, value in settings.items()}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, env=environment, **pipes) as process:
        try:
            assert any("API:" in line for line in process.stdout)
            S3FileSystem(key=KEY, secret=SECRET, endpoint_url=f"http://{address}").mkdir("stories")
            yield f"http://{address}"
        finally:
            process.kill()


def test_one_clone_pushes_and_another_computes_nothing_and_git_has_no_secret(clone, server, tmp_path):
    def modify(project, *setting):
        project.run("dvc", "remote", "modify", *setting)

    def sign_in(project, secret):
        modify(project, "--local", "bucket", "access_key_id", KEY)
        modify(project, "--local", "bucket", "secret_access_key", secret)

    clone.run("dvc", "remote", "add", "--default", "bucket", "s3://stories/tropeline")
    modify(clone, "bucket", "endpointurl", server)
    sign_in(clone, SECRET)
    clone.commit()
    clone.run("dvc", "push")
    assert SECRET not in clone.run("git", "log", "--patch", "-1")

    colleague = clone.clone(tmp_path / "colleague")
    sign_in(colleague, "a-wrong-secret")
    colleague.run("dvc", "pull", fails=True)
    sign_in(colleague, SECRET)
    colleague.run("dvc", "pull")
    assert colleague.repro() == set()
    weights = "models/sample/tropes/mulcom/model.safetensors"
    assert (colleague.path / weights).read_bytes() == (clone.path / weights).read_bytes()
