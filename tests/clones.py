"""Boards in git repositories that share a remote on this machine."""

import copy
import subprocess


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    return subprocess.run(["git", "-C", folder, *identity, *arguments], check=True, capture_output=True).stdout


def commit(board, message="Change"):
    git(board.root, "init", "--initial-branch", "main")
    git(board.root, "add", "--all")
    git(board.root, "commit", "--allow-empty", "--message", message)


def share(board):
    """Commits everything, and pushes it to a bare repository beside the board."""
    remote = board.root.with_name("remote.git")
    commit(board)
    if not remote.exists():
        git(board.root.parent, "init", "--bare", "--initial-branch", "main", remote)
        git(board.root, "remote", "add", "origin", remote)
    git(board.root, "push", "origin", "main")
    return remote


def clone(board, name, *options):
    other = copy.copy(board)
    other.root = board.root.with_name(name)
    git(board.root.parent, "clone", *options, board.root.with_name("remote.git"), other.root)
    return other


def on_branch(board, branch="results"):
    remote = board.root.with_name("remote.git")
    names = git(remote, "ls-tree", "-r", "--name-only", branch).decode().split()
    return {name: git(remote, "show", f"{branch}:{name}") for name in names}
