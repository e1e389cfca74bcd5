"""Releases, which are immutable here: files are attached to a draft, and publishing it makes the tag."""

import hashlib
from types import SimpleNamespace

from hub import shapes
from hub.routing import RefusalError, Reply, found, route

READ, WRITE = {"job": "contents:read"}, {"job": "contents:write", "role": "write"}


def _asset(request, release, asset):
    return {
        **shapes.node(asset.id, f"{request.repository.api}/releases/assets/{asset.id}"),
        **shapes.times(asset.created),
        "browser_download_url": f"{request.repository.url}/releases/download/{release.tag_name}/{asset.name}",
        "name": asset.name,
        "label": None,
        "state": "uploaded",
        "content_type": asset.content_type,
        "size": len(asset.data),
        "digest": f"sha256:{hashlib.sha256(asset.data).hexdigest()}",
        "download_count": 0,
        "uploader": shapes.user(request.hub, asset.uploader),
    }


def _release(request, it):
    url = f"{request.repository.api}/releases/{it.id}"
    shown = "tag_name target_commitish name body draft prerelease created_at published_at"
    return {
        **shapes.node(it.id, url),
        **shapes.links(url, "assets tarball zipball"),
        **{key: getattr(it, key) for key in shown.split()},
        "html_url": f"{request.repository.url}/releases/tag/{it.tag_name}",
        "upload_url": f"{url.replace('/api/v3/', '/api/uploads/')}/assets{{?name,label}}",
        "immutable": not it.draft,
        "author": shapes.user(request.hub, it.author),
        "assets": [_asset(request, it, asset) for asset in it.assets],
    }


def _visible(request):
    try:
        request.require(**WRITE)
    except RefusalError:
        return [release for release in request.repository.releases if not release.draft]
    return request.repository.releases


def _with_id(request, id):
    return found(next((release for release in _visible(request) if str(release.id) == id), None))


def _require_draft(release):
    if not release.draft:
        raise RefusalError(422, "Cannot change the tag or the files of an immutable release.")


def _require_same_workflows(request, target):
    """A job's token cannot be allowed to change workflows, and GitHub counts a tag on other ones as that."""
    repository = request.repository
    if request.token.permissions is not None and repository.resolve(target):
        found(not repository.text("diff", "--name-only", "--diff-filter=AM", "HEAD", target, "--", ".github/workflows"))


def _publish(request, release):
    repository, tag = request.repository, f"refs/tags/{release.tag_name}"
    if any(other.published_at and other.tag_name == release.tag_name for other in repository.releases):
        raise RefusalError(422, "Validation Failed", "tag_name already_exists")
    if not repository.resolve(tag):
        if not (commit := repository.resolve(release.target_commitish)):
            raise RefusalError(422, "Validation Failed", "target_commitish is invalid")
        repository.move(tag, commit, request.account)
    release.draft, release.published_at = False, request.hub.now()
    for asset in release.assets:
        request.hub.downloads[f"/{repository.full_name}/releases/download/{release.tag_name}/{asset.name}"] = asset.data


@route("repos.list_releases", "GET ~/releases", **READ)
def list_releases(request):
    return request.paged(reversed(_visible(request)), lambda release: _release(request, release))


@route("repos.get_release_by_tag", "GET ~/releases/tags/{tag}", **READ)
def get_release_by_tag(request, tag):
    """A draft has no tag yet, so only the list shows it."""
    published = (each for each in request.repository.releases if each.tag_name == tag and not each.draft)
    return _release(request, found(next(published, None)))


@route("repos.create_release", "POST ~/releases", **WRITE)
def create_release(request):
    facts = {"id": request.hub.new_id(), "author": request.account, "created_at": request.hub.now(), "assets": []}
    facts |= shapes.each(None, "name body published_at") | shapes.each(False, "draft prerelease")
    release = SimpleNamespace(**facts | {"target_commitish": request.repository.default_branch} | request.body)
    _require_same_workflows(request, release.target_commitish)
    if not release.draft:
        _publish(request, release)
    request.repository.releases.append(release)
    return Reply(_release(request, release), 201)


@route("repos.update_release", "PATCH ~/releases/{release_id}", **WRITE)
def update_release(request, release_id):
    release, changes = _with_id(request, release_id), dict(request.body)
    if any(changes[key] != getattr(release, key) for key in {"tag_name", "target_commitish", "draft"} & set(changes)):
        _require_draft(release)
    _require_same_workflows(request, changes.get("target_commitish", release.target_commitish))
    publishing = release.draft and not changes.pop("draft", True)
    vars(release).update(changes)
    if publishing:
        _publish(request, release)
    return _release(request, release)


@route("repos.upload_release_asset", "POST ~/releases/{release_id}/assets", **WRITE)
def upload_asset(request, release_id):
    found(request.uploading)
    release, name = _with_id(request, release_id), request.query["name"]
    _require_draft(release)
    if any(asset.name == name for asset in release.assets):
        raise RefusalError(422, "Validation Failed", "name already_exists")
    facts = {"id": request.hub.new_id(), "created": request.hub.now(), "uploader": request.account}
    asset = SimpleNamespace(name=name, data=request.data, content_type=request.headers["Content-Type"], **facts)
    release.assets.append(asset)
    return Reply(_asset(request, release, asset), 201)


@route("repos.list_release_assets", "GET ~/releases/{release_id}/assets", **READ)
def list_assets(request, release_id):
    release = _with_id(request, release_id)
    return request.paged(release.assets, lambda asset: _asset(request, release, asset))


@route("repos.delete_release_asset", "DELETE ~/releases/assets/{asset_id}", **WRITE)
def delete_asset(request, asset_id):
    pairs = ((release, asset) for release in request.repository.releases for asset in release.assets)
    release, asset = found(next((pair for pair in pairs if str(pair[1].id) == asset_id), None))
    _require_draft(release)
    release.assets.remove(asset)
    return Reply(None, 204)
