"""Sends one chat request for a judge or a reviewer: the instruction, then the material as data.

Servers differ in the parameters that they take. A refusal costs nothing, so a parameter that the settings leave to its
default is changed as the refusal asks, and the request is sent again. replies.py validates what comes back.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from proofboard.board.service_settings import ChatModel
from proofboard.files.canonical import digest, to_json
from proofboard.files.fields import as_text
from proofboard.observers.chat import replies
from proofboard.observers.chat.wording import Prompts
from proofboard.observers.endpoint import Endpoint
from proofboard.observers.server_errors import RefusalError
from proofboard.observers.usage import Usage, rough_tokens
from proofboard.problems import ServiceError
from proofboard.queries import Observation

# Verdicts that cost money must outlive edits to this code, so their keys hold this number and not a hash of it. Raise
# it only if the same prompt and material would reach the model in another form.
LAYOUT = 1

USUAL_REPLY_TOKENS = 150
_ROOM_TO_REASON, _LEAST_ROOM = 25_000, 1024
_SIGNS_OF_NO_ROOM = ("max_tokens", "max_completion_tokens", "max_new_tokens", "in the completion", "output")
_PLAINER_FORMAT = {"json_schema": "json_object", "json_object": "none"}


class Chat:
    """A chat model with a version's prompts. Its methods take a prompt's name and the form of reply to ask for."""

    def __init__(self, settings: ChatModel, prompts: Prompts) -> None:
        self._settings, self._prompts, self.endpoint = settings, prompts, Endpoint(settings)
        self._accepted = settings
        """The settings as the server has last accepted them."""

    def instruction(self, name: str, form: type[replies.Form] | None) -> str:
        return self._prompts.instruction(name, form.__name__.lower() if form else None)

    def recipe(self, name: str, form: type[replies.Form] | None, image_size: object) -> str:
        """Hashes all that can change the replies to one prompt. The keys of paid replies hold this hash.

        The address, the limits and the price are left out: moving a model to another server asks nothing again.
        """
        model = [self._settings.model, self._settings.temperature, self._settings.extra_body]
        return digest([LAYOUT, *model, self.instruction(name, form), image_size])[:12]

    def estimate(
        self,
        name: str,
        form: type[replies.Form] | None,
        material: Mapping[str, Any],
        image_tokens: int = 0,
        reply_tokens: int | None = None,
    ) -> Usage:
        """The rough usage of one call to `complete`. Its reply is as long as a verdict, unless `reply_tokens` says."""
        if reply_tokens is None:
            reply_tokens = min(USUAL_REPLY_TOKENS, self._settings.max_tokens)
        tokens = rough_tokens(self.instruction(name, form) + to_json(material)) + image_tokens
        return Usage.of_call(self._settings.price, tokens, reply_tokens)

    def complete(
        self,
        name: str,
        form: type[replies.Form] | None,
        material: Mapping[str, Any],
        images: Sequence[str],
        estimate: Usage,
    ) -> Observation:
        """Shows the model the material and the images, which are data URLs, and returns its validated reply."""
        if estimate.input_tokens > self._settings.max_prompt_tokens:
            raise ServiceError("the prompt is longer than max_prompt_tokens")
        prompt, text = self.instruction(name, form), to_json(material)
        parts = [{"type": "text", "text": text}, *({"type": "image_url", "image_url": {"url": url}} for url in images)]
        messages = [{"role": "system", "content": prompt}, {"role": "user", "content": parts if images else text}]
        reply = self._post(messages, form, estimate)
        replies.check_uncut(reply, f"{prompt} {text}")
        shown = " ".join(map(str, material.values()))
        observation = replies.parse(self.endpoint.reply_without_key(replies.content_of(reply)), form, shown)
        return replace(observation, model=self.endpoint.reply_without_key(as_text(reply.get("model"))))

    def _post(self, messages: object, form: type[replies.Form] | None, estimate: Usage) -> dict[str, Any]:
        """Sends the request, and sends it again with other parameters for as long as a refusal suggests some."""
        settings, halvings = self._accepted, 0
        while True:
            room = settings.max_tokens >> halvings
            body = {**self._parameters(settings, form), "messages": messages, settings.max_tokens_field: room}
            try:
                reply = self.endpoint.post("/chat/completions", body, estimate)
            except RefusalError as error:
                said = error.said
                lacks_room = any(sign in said for sign in _SIGNS_OF_NO_ROOM)
                if changes := self._changes_after_refusal(settings, said):
                    settings = settings.model_copy(update=changes)
                elif lacks_room and self._is_default("max_tokens") and room > _LEAST_ROOM:
                    # For this call only, as the room that is left in a context depends on the prompt.
                    halvings += 1
                else:
                    raise
            else:
                self._accepted = settings
                return reply

    def _is_default(self, setting: str) -> bool:
        return setting not in self._settings.model_fields_set

    def _changes_after_refusal(self, settings: ChatModel, said: str) -> dict[str, Any]:
        """The changes to default settings that a refusal asks for. Each goes one way only, so that the attempts end."""
        changes: dict[str, Any] = {}
        if "max_completion_tokens" in said and "support" in said:
            changes = {"max_tokens_field": "max_completion_tokens", "max_tokens": _ROOM_TO_REASON}
        if "temperature" in said:
            changes["temperature"] = None
        if any(sign in said for sign in ("response_format", "json_schema", "response_schema", "json mode")):
            changes["response_format"] = _PLAINER_FORMAT.get(settings.response_format, "none")
        return {
            key: value for key, value in changes.items() if self._is_default(key) and getattr(settings, key) != value
        }

    def _parameters(self, settings: ChatModel, form: type[replies.Form] | None) -> dict[str, Any]:
        body: dict[str, Any] = {**settings.extra_body, "model": settings.model}
        if settings.temperature is not None:
            body["temperature"] = settings.temperature
        if form and settings.response_format == "json_schema":
            name = form.__name__.lower()
            schema = {"name": name, "strict": True, "schema": self._prompts.schema(name)}
            body["response_format"] = {"type": "json_schema", "json_schema": schema}
        elif form and settings.response_format == "json_object":
            body["response_format"] = {"type": "json_object"}
        return body
