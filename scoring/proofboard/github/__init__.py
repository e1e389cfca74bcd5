"""A board on GitHub: from a pull request to its comment, and from a merge to published results.

Open `pull_check.py` first: it checks a pull request, and `comments.py` posts the outcome. After a merge,
`publish_run.py` scores the default branch and `releases.py` releases closed versions. A team's side is in `remote.py`
(`--board`) and `submit_pr.py` (`submit --pr`), and a maintainer's is in `workflows.py` and `setup/`.
"""
