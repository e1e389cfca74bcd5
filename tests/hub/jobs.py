"""One job on a machine of its own: its steps get the variables that they would on GitHub, and no others."""

import base64
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import proofboard
from hub.expressions import Open, UnsupportedError, filled, holds, text_of

INSTALL = "./.github/actions/install"

_STEP_KEYS = "id name if run uses with env shell timeout-minutes"
_SHELLS = {None: ["bash", "-e"], "bash": ["bash", "--noprofile", "--norc", "-eo", "pipefail"]}
_LONGEST = 300


def only(mapping, keys):
    if unknown := set(mapping) - set(keys.split()):
        raise UnsupportedError(f"{sorted(unknown)} in {mapping}")
    return mapping


class Job:
    def __init__(self, run, id, settings, context):
        self.run, self.id, self.settings, self.repository = run, id, settings, run.repository
        self.name = text_of(filled(settings.get("name", id), context))
        self.result, self.outputs, self.log, self.summary, self.process = "success", {}, "", "", None
        self.context = context | {"steps": {step["id"]: Open() for step in settings["steps"] if "id" in step}}
        self.context["functions"] = {
            "always": lambda: True,
            "cancelled": lambda: False,
            "success": lambda: self.result == "success",
            "failure": lambda: self.result == "failure",
        }

    def execute(self, secrets):
        hub = self.repository.hub
        self.permissions = self.settings.get("permissions", self.run.workflow.get("permissions"))
        if not isinstance(self.permissions, dict):
            raise UnsupportedError(f"permissions: {self.permissions}")
        self.token = hub.job_token(self.repository, **self.permissions)
        self.context["github"] = self.context["github"] | {"token": self.token}
        self.context["secrets"] = Open(secrets, GITHUB_TOKEN=self.token)
        with tempfile.TemporaryDirectory(dir=hub.root) as machine:
            self.home = Path(machine)
            self.workspace, self.temporary, self.programs = (self.home / name for name in ("work", "temp", "bin"))
            for folder in (self.workspace, self.temporary, self.programs):
                folder.mkdir()
            # No test waits for a script's pauses.
            (self.programs / "sleep").symlink_to(shutil.which("true"))
            for step in self.settings["steps"]:
                if holds(only(step, _STEP_KEYS).get("if"), self.context):
                    self._step(step)
        del hub.tokens[self.token]
        self.outputs = self._texts(self.settings.get("outputs", {}))
        self.log += "".join(f"{name}={value}\n" for name, value in self.outputs.items())

    def kill(self):
        """Ends the step that is running as its timeout would, with no chance to tidy up."""
        os.killpg(self.process.pid, signal.SIGKILL)

    def _texts(self, mapping):
        return {name: text_of(filled(value, self.context)) for name, value in mapping.items()}

    def _step(self, step):
        self.log += f"--- {step.get('run') or step['uses']}\n"
        actions = {
            INSTALL: self._install,
            "actions/checkout": self._checkout,
            "actions/upload-pages-artifact": self._upload_pages,
            "actions/deploy-pages": self._deploy_pages,
        }
        if "run" in step:
            outputs = self._script(step)
        elif action := actions.get(step["uses"].partition("@")[0]):
            outputs = action(self._texts(step.get("with", {})))
        else:
            raise UnsupportedError(step["uses"])
        if "id" in step:
            self.context["steps"][step["id"]] = Open(outputs=outputs or {})

    def _fail(self, message):
        self.result, self.log = "failure", f"{self.log}{message}\n"

    def _variables(self):
        github = {name: value for name, value in self.context["github"].items() if name not in ("token", "event")}
        return {
            "PATH": f"{self.programs}{os.pathsep}{self.run.runner.path}",
            "HOME": str(self.home),
            "LANG": "C.UTF-8",
            "CI": "true",
            "RUNNER_TEMP": str(self.temporary),
            "GITHUB_ACTIONS": "true",
            "GITHUB_JOB": self.id,
            "GITHUB_WORKSPACE": str(self.workspace),
            **{f"GITHUB_{name.upper()}": value for name, value in github.items()},
        }

    def _command(self, command, variables):
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.process = subprocess.Popen(command, cwd=self.workspace, env=variables, start_new_session=True, **streams)
        try:
            # GitHub would mask the secrets here. Without that, a test can see that none is printed.
            self.log += self.process.communicate(timeout=_LONGEST)[0].decode(errors="replace")
        except BaseException:
            self.kill()
            raise
        if self.process.returncode:
            self._fail(f"Process completed with exit code {self.process.returncode}.")

    def _script(self, step):
        contents = {
            "script": text_of(filled(step["run"], self.context)),
            "GITHUB_OUTPUT": "",
            "GITHUB_STEP_SUMMARY": "",
        }
        contents["GITHUB_EVENT_PATH"] = json.dumps(self.context["github"]["event"])
        for name, text in contents.items():
            (self.temporary / name).write_text(text, encoding="utf-8")
        variables = self._variables() | {name: str(self.temporary / name) for name in contents if name.isupper()}
        for scope in (self.run.workflow, self.settings, step):
            variables |= self._texts(scope.get("env", {}))
        self._command([*_SHELLS[step.get("shell")], self.temporary / "script"], variables)
        self.summary += (self.temporary / "GITHUB_STEP_SUMMARY").read_text(encoding="utf-8")
        return dict(line.split("=", 1) for line in (self.temporary / "GITHUB_OUTPUT").read_text("utf-8").splitlines())

    def _checkout(self, given):
        if only(given, "ref fetch-depth persist-credentials").get("persist-credentials") != "false":
            raise UnsupportedError("a checkout that keeps its credentials")
        basic = base64.b64encode(f"x-access-token:{self.token}".encode()).decode()
        depth = [] if given.get("fetch-depth") == "0" else [f"--depth={given.get('fetch-depth', 1)}"]
        branch = ["--branch", given["ref"]] if given.get("ref") else []
        git, variables = ["git", "-c", f"http.extraheader=Authorization: basic {basic}"], self._variables()
        self._command([*git, "clone", "--quiet", *depth, *branch, self.repository.url, "."], variables)
        if not branch:
            self._command([*git, "fetch", "--quiet", *depth, "origin", self.run.sha], variables)
            self._command([*git, "checkout", "--quiet", self.run.sha], variables)

    def _install(self, given):
        """Nothing is downloaded: the Proofboard under test stands in for the pinned one."""
        only(given, "draws-pages")
        if not (self.workspace / INSTALL / "action.yml").is_file():
            return self._fail(f"There is no action.yml in {INSTALL}.")
        program = self.programs / "proofboard"
        source = Path(proofboard.__file__).parents[1]
        program.write_text(f'#!/bin/sh\nPYTHONPATH="{source}" exec "{sys.executable}" -P -m proofboard "$@"\n')
        return program.chmod(0o755)

    def _upload_pages(self, given):
        folder = self.workspace / only(given, "path").get("path", "_site")
        files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
        if not files:
            self._fail(f"There are no files in {folder.name}.")
        self.run.artifacts["github-pages"] = files

    def _deploy_pages(self, given):
        only(given, "")
        if not self.permissions.get("pages") == self.permissions.get("id-token") == "write":
            return self._fail("Resource not accessible by integration")
        if (self.repository.pages or {}).get("build_type") != "workflow" or not self.run.artifacts.get("github-pages"):
            return self._fail("Pages is not turned on for workflows, or there is nothing to deploy.")
        runner = self.run.runner
        if not (runner.keeps_deployments and self.run.sha in runner.deployed):
            runner.sites.append(self.run.artifacts["github-pages"])
            self.repository.live_site = runner.sites[-1]
        runner.deployed.add(self.run.sha)
        return {"page_url": f"{self.repository.hub.url}/pages/{self.repository.full_name}/"}
