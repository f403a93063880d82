// Just enough of Unity's API for the package's components to compile and to be driven by a test.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine.SceneManagement;

namespace AOT
{
public class MonoPInvokeCallbackAttribute : Attribute
{
    public MonoPInvokeCallbackAttribute(Type type) { }
}
}

namespace UnityEngine
{
public struct Vector3
{
    public float x, y, z;

    public Vector3(float x, float y, float z)
    {
        this.x = x;
        this.y = y;
        this.z = z;
    }
}

// One that has been destroyed equals null.
public class Object
{
    internal static readonly List<Object> All = new List<Object>();
    bool destroyed;

    public Object() => All.Add(this);

    public static void DestroyImmediate(MonoBehaviour component)
    {
        component.SendMessage("OnDisable");
        component.SendMessage("OnDestroy");
        component.destroyed = true;
        All.Remove(component);
    }

    static object OrNull(Object some) => some?.destroyed == false ? some : null;
    public static bool operator ==(Object left, Object right) => OrNull(left) == OrNull(right);
    public static bool operator !=(Object left, Object right) => !(left == right);
    public override bool Equals(object other) => ReferenceEquals(this, other);
    public override int GetHashCode() => base.GetHashCode();
}

public class Transform
{
    public Vector3 position { get; set; }
    public Vector3 forward { get; set; }
    public Transform parent { get; set; }
    public string name { get; set; } = "GameObject";
    public int SiblingIndex { private get; set; }

    public int GetSiblingIndex() => SiblingIndex;
}

public class GameObject
{
    public Scene scene { get; set; } = new Scene { path = "" };
}

public class MonoBehaviour : Object
{
    public string name => transform.name;
    public Transform transform { get; } = new Transform();
    public GameObject gameObject { get; } = new GameObject();
    public T[] GetComponentsInParent<T>(bool includeInactive) => new T[0];

    // Calls the most derived method of that name, even a private one.
    public void SendMessage(string name)
    {
        const BindingFlags Own =
            BindingFlags.Instance | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;
        MethodInfo method = null;
        for (Type type = GetType(); method == null && type != null; type = type.BaseType)
            method = type.GetMethod(name, Own);
        ((Action)method?.CreateDelegate(typeof(Action), this))?.Invoke();
    }
}

public static class Resources
{
    // Unity promises no order.
    public static T[] FindObjectsOfTypeAll<T>() => Object.All.OfType<T>().Reverse().ToArray();
}

public static class Application
{
    public static bool isPlaying;
}

public static class Debug
{
    public static readonly List<string> Warnings = new List<string>();

    public static void LogWarning(object message) => Warnings.Add(message.ToString());
}

public class SerializeField : Attribute
{
}

public class HideInInspector : Attribute
{
}

public static class Time
{
    public static float deltaTime;
}

public class TooltipAttribute : Attribute
{
    public TooltipAttribute(string text) { }
}

public class MissingComponentException : Exception
{
    public MissingComponentException(string message) : base(message) { }
}
}

namespace UnityEngine.SceneManagement
{
// A prefab's has no path.
public struct Scene
{
    public string path;

    public bool IsValid() => path != null;
    public static bool operator ==(Scene left, Scene right) => left.path == right.path;
    public static bool operator !=(Scene left, Scene right) => left.path != right.path;
    public override bool Equals(object other) => other is Scene scene && scene == this;
    public override int GetHashCode() => path.GetHashCode();
}
}

namespace UnityEditor
{
public static class AssetDatabase
{
    public static string AssetPathToGUID(string path) => path == "" ? ""
                                                                    : $"{path.GetHashCode():x32}";
}

public static class EditorApplication
{
    public static Action delayCall;
}

public static class EditorUtility
{
    public static readonly List<UnityEngine.Object> Dirty = new List<UnityEngine.Object>();

    public static void SetDirty(UnityEngine.Object target) => Dirty.Add(target);
}

public static class PrefabUtility
{
    public static void RecordPrefabInstancePropertyModifications(UnityEngine.Object target) { }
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
public interface IProcessSceneWithReport
{
    int callbackOrder { get; }
    void OnProcessScene(Scene scene, Reporting.BuildReport report);
}
}

namespace UnityEditor.Build.Reporting
{
public class BuildReport
{
}
}
