"""A real Dask cluster and a real S3 server, both on loopback."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import psutil
import pytest
from batches import book, fill, letter, library, outcome, timeless, wait_until
from commands import ROOT, start
from commands import pdfcore as run

import pdfcore
from pdfcore.batch import convert_folder, read_manifest

pytestmark = pytest.mark.needs("distributed", "moto", "s3fs")

LOOPBACK = "127.0.0.1"
# Without its dashboard Dask still serves HTTP, and by default on every interface.
PRIVATE = ["--host", LOOPBACK, "--no-dashboard", "--dashboard-address", f"{LOOPBACK}:0"]


@contextmanager
def server(*arguments):
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    with subprocess.Popen([sys.executable, "-m", *map(str, arguments)], env=environment) as process:
        try:
            yield process
        finally:
            process.kill()


def ports(process):
    assert process.poll() is None
    listening = [each.laddr for each in psutil.Process(process.pid).net_connections() if each.status == "LISTEN"]
    assert {address.ip for address in listening} <= {LOOPBACK}
    return [address.port for address in listening]


@pytest.fixture(scope="module")
def aws_environment():
    """No client may look for credentials anywhere else."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("AWS_", "FSSPEC_"))]:
            patch.delenv(name)
        for name, value in {
            "AWS_ACCESS_KEY_ID": "dummy",
            "AWS_SECRET_ACCESS_KEY": "dummy",
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_CONFIG_FILE": os.devnull,
            "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
            "no_proxy": LOOPBACK,
        }.items():
            patch.setenv(name, value)
        yield patch


@pytest.fixture(scope="module")
def s3(aws_environment):
    import s3fs

    # The server picks its port: one that is picked for it may be taken before it has started.
    with server("moto.server", "--host", LOOPBACK, "--port", 0) as process:
        [port] = wait_until(lambda: ports(process))
        endpoint = f"http://{LOOPBACK}:{port}"
        aws_environment.setenv("AWS_ENDPOINT_URL", endpoint)
        yield s3fs.S3FileSystem(endpoint_url=endpoint, use_listings_cache=False)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, s3):
    """It starts after the S3 server, whose address its workers find in their environment."""
    import distributed

    folder = tmp_path_factory.mktemp("dask")
    with ExitStack() as stack:
        found = "--scheduler-file", folder / "scheduler.json"
        scheduler = stack.enter_context(server("dask", "scheduler", "--port", 0, *found, *PRIVATE))
        worker = "dask", "worker", *found, "--nthreads", 1, "--no-nanny", "--local-directory", folder, *PRIVATE
        workers = [stack.enter_context(server(*worker)) for _ in range(2)]
        client = stack.enter_context(distributed.Client(scheduler_file=str(found[1]), timeout=120))
        client.wait_for_workers(2, timeout=120)
        assert all(map(ports, [scheduler, *workers]))
        yield client, workers


def test_convert_many_takes_a_dask_client(cluster):
    client, _ = cluster
    split, failed, *same = pdfcore.convert_many(
        [book(9), b"", letter("a"), letter("a")], executor=client, split_pages=3
    )
    assert timeless(split.result) == timeless(pdfcore.convert(book(9)))
    assert isinstance(failed.error, pdfcore.FormatError)
    assert [each.result.text for each in same] == ["a", "a"]


@pytest.mark.parametrize("losses", [1, 2])
def test_a_worker_that_is_lost_as_its_result_arrives_fails_no_document(cluster, monkeypatch, losses):
    client, _ = cluster
    gather, lost = client._gather, []

    async def gather_and_lose(futures, *arguments, **named):
        results = await gather(futures, *arguments, **named)
        if len(lost) < losses:
            lost.append(futures[0].key)
            client._handle_lost_data(futures[0].key)  # what the scheduler's message does
        return results

    monkeypatch.setattr(client, "_gather", gather_and_lose)
    [converted] = pdfcore.convert_many([letter("kept")], executor=client)
    assert converted.error is None and converted.result.text == "kept"
    assert len(lost) == losses


def test_s3_is_read_and_written_and_a_run_is_taken_up(s3, cluster, tmp_path):
    files = library(5) | {"odd [1]/a b?.pdf": letter("odd")}
    s3.mkdir("bucket")
    for name, data in files.items():
        s3.pipe_file(f"bucket/in/{name}", data)
    convert_folder(fill(tmp_path / "in", files), tmp_path / "out")
    expected = {name: data for name, data in outcome(tmp_path / "out")[0].items() if data}

    def stop(progress):
        if progress.finished == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        convert_folder("s3://bucket/in", "s3://bucket/in/out", on_progress=stop, workers=1)
    code, _, errors = run("batch", "s3://bucket/in/", "s3://bucket/in/out", "--scheduler", cluster[0].scheduler.address)
    assert code == 3 and "6 done, 0 in part, 1 failed (3 from earlier runs)" in errors
    written = {path.removeprefix("bucket/in/out/"): s3.cat_file(path) for path in s3.find("bucket/in/out")}
    assert [json.loads(line)["input"] for line in written.pop("manifest.jsonl").splitlines()] == sorted(files)
    assert written == expected

    s3.pipe_file("bucket/in/bad.pdf", letter("mended"))
    assert convert_folder("s3://bucket/in", "s3://bucket/in/out", executor=cluster[0])[:4] == (7, 0, 0, 6)
    mended, gone = pdfcore.convert_many(["s3://bucket/in/bad.pdf", "s3://bucket/gone.pdf"], executor=cluster[0])
    assert mended.result.text == "mended" and isinstance(gone.error, FileNotFoundError)


def test_a_killed_run_leaves_its_rows_in_s3(s3, tmp_path):
    s3.mkdir("killed")
    inputs = fill(tmp_path, library(150))  # so many that the run does not end between two looks
    with start("batch", inputs, "s3://killed", "--workers", 1) as process:
        wait_until(lambda: s3.find("killed/.pdfcore-batch"))
        process.kill()
    rows = read_manifest("s3://killed")
    assert convert_folder(inputs, "s3://killed", workers=1)[:4] == (150, 0, 1, len(rows))
    assert rows and len(s3.find("killed")) == 150 + 1


def test_a_worker_that_is_killed_changes_nothing(cluster, tmp_path):
    """The last test of the cluster, which it leaves with one worker."""
    client, (victim, _) = cluster
    inputs, out = fill(tmp_path / "in", library(100)), tmp_path / "out"
    with start("batch", inputs, out, "--scheduler", client.scheduler.address, "--split-pages", 3) as process:
        wait_until(lambda: len(read_manifest(out)) >= 10)
        victim.kill()
        assert len(read_manifest(out)) < 100
        assert process.wait(120) == 3
    assert len(client.nthreads()) == 1
    assert run("batch", inputs, tmp_path / "local")[0] == 3
    assert outcome(out) == outcome(tmp_path / "local")
