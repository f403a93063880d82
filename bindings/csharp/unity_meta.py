"""The .meta files of the Unity package. Once installed, a file that lacks one is ignored."""

import hashlib
from pathlib import PurePosixPath
from typing import NamedTuple


class Plugin(NamedTuple):
    library: str
    # The player that gets it, as "GROUP: TARGET".
    player: str = ""
    cpu: str = "AnyCPU"
    # The system whose editor loads it. All have one name, so no two may have the same.
    editor: str = ""


PLUGINS = {
    "linux-x64": Plugin("libgoap_c.so", "Standalone: Linux64", "x86_64", editor="Linux"),
    # An editor that knows no Linux on Arm would copy it over the other, and so refuses to build.
    "linux-arm64": Plugin("libgoap_c.so"),
    "windows-x64": Plugin("goap_c.dll", "Standalone: Win64", "x86_64", editor="Windows"),
    "macos": Plugin("libgoap_c.dylib", "Standalone: OSXUniversal", editor="OSX"),
    "ios": Plugin("libgoap_c.a", "iPhone: iOS"),
    "android-arm64": Plugin("libgoap_c.so", "Android: Android", "ARM64"),
    "android-arm": Plugin("libgoap_c.so", "Android: Android", "ARMv7"),
    "webgl": Plugin("libgoap_c.a", "WebGL: WebGL"),
}

_IMPORTERS = {
    ".asmdef": "AssemblyDefinitionImporter",
    ".cs": "MonoImporter",
    ".json": "TextScriptImporter",
    ".md": "TextScriptImporter",
    ".yaml": "TextScriptImporter",
}


def guid(path: PurePosixPath) -> str:
    """Games' scenes refer to scripts by it, so neither this nor a component's path may change."""
    return hashlib.sha256(f"org.goap.goap/{path}".encode()).hexdigest()[:32]


def is_needed(path: PurePosixPath) -> bool:
    """Unity skips a folder that ends in "~", but copies a sample's files into a project."""
    top = path.parts[0]
    return len(path.parts) > 2 if top == "Samples~" else not top.endswith("~")


def text(path: PurePosixPath, is_folder: bool) -> str:
    lines = ["fileFormatVersion: 2", f"guid: {guid(path)}"]
    if is_folder:
        lines.append("folderAsset: yes")
    importer = "DefaultImporter" if is_folder else _importer_of(path)
    lines += [f"{importer}:", "  externalObjects: {}"]
    if importer == "MonoImporter":
        lines += ["  serializedVersion: 2", "  defaultReferences: []", "  executionOrder: 0"]
    if importer == "PluginImporter":
        lines += _plugin_settings(PLUGINS[path.parent.name])
    lines += ["  userData: ", "  assetBundleName: ", "  assetBundleVariant: "]
    return "\n".join(lines) + "\n"


def _importer_of(path: PurePosixPath) -> str:
    if path.parts[0] == "Plugins":
        return "PluginImporter"
    if str(path) == "package.json":
        return "PackageManifestImporter"
    return _IMPORTERS.get(path.suffix, "DefaultImporter")


def _plugin_settings(plugin: Plugin) -> list[str]:
    lines = ["  serializedVersion: 2", "  isPreloaded: 0", "  isOverridable: 1", "  platformData:"]
    lines += _platform("Any: ", False, {})
    # Without `DefaultValueInitialized`, Unity guesses the settings from the path.
    editor = {"CPU": plugin.cpu, "OS": plugin.editor} if plugin.editor else {}
    lines += _platform("Editor: Editor", bool(editor), editor | {"DefaultValueInitialized": "true"})
    if plugin.player:
        lines += _platform(plugin.player, True, {"CPU": plugin.cpu})
    return lines


def _platform(name: str, enabled: bool, settings: dict[str, str]) -> list[str]:
    return [
        "  - first:",
        f"      {name}",
        "    second:",
        f"      enabled: {int(enabled)}",
        "      settings:" if settings else "      settings: {}",
        *(f"        {key}: {value}" for key, value in sorted(settings.items())),
    ]
