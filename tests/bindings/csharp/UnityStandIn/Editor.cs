using System;
using System.Collections.Generic;
using UnityEngine.SceneManagement;

namespace UnityEditor
{
public static class AssetDatabase
{
    public static string AssetPathToGUID(string path) => path == "" ? ""
                                                                    : $"{path.GetHashCode():x32}";
}

public enum PlayModeStateChange
{
    EnteredEditMode,
    ExitingEditMode,
    EnteredPlayMode,
    ExitingPlayMode
}

public static class EditorApplication
{
    public delegate void CallbackFunction();

    public static CallbackFunction delayCall;
    public static event Action<PlayModeStateChange> playModeStateChanged;

    internal static void Raise(PlayModeStateChange change) => playModeStateChanged?.Invoke(change);
    internal static void Unload() => playModeStateChanged = null;
}

public static class AssemblyReloadEvents
{
    public delegate void AssemblyReloadCallback();

    public static event AssemblyReloadCallback beforeAssemblyReload;

    internal static void Raise() => beforeAssemblyReload?.Invoke();
    internal static void Unload() => beforeAssemblyReload = null;
}

[AttributeUsage(AttributeTargets.Method)]
public class InitializeOnLoadMethodAttribute : Attribute
{
}

public static class EditorUtility
{
    internal static readonly List<UnityEngine.Object> Dirty = new List<UnityEngine.Object>();

    public static void SetDirty(UnityEngine.Object target) => Dirty.Add(target);
}

public static class PrefabUtility
{
    public static void RecordPrefabInstancePropertyModifications(UnityEngine.Object targetObject) {
    }
}
}

namespace UnityEditor.SceneManagement
{
public static class EditorSceneManager
{
    public static bool IsPreviewScene(Scene scene) => scene.path == "preview";
}
}

namespace UnityEditor.Build
{
public interface IOrderedCallback
{
    int callbackOrder { get; }
}

public interface IProcessSceneWithReport : IOrderedCallback
{
    void OnProcessScene(Scene scene, Reporting.BuildReport report);
}
}

namespace UnityEditor.Build.Reporting
{
public sealed class BuildReport : UnityEngine.Object
{
}
}
