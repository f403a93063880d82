// Just enough of Unity's API for the package to compile and to be driven by a test. Signatures, and
// the behavior that Unity has in C#, are as in its reference source for 2021.3. What it has in
// native code follows its manual. Members that are `internal` are for tests, and Unity lacks them.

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
// One that has been destroyed equals null.
public class Object
{
    internal static readonly List<Object> All = new List<Object>();
    internal bool Destroyed;

    public Object() => All.Add(this);

    public virtual string name { get; set; } = "";

    public static void DestroyImmediate(Object doomed)
    {
        if (doomed is GameObject owner) owner.Components.ToList().ForEach(DestroyImmediate);
        if (doomed is MonoBehaviour script && script.Awoken)
        {
            if (script.Live) script.Call("OnDisable");
            script.Call("OnDestroy");
        }
        if (doomed is Component component) component.gameObject.Components.Remove(component);
        doomed.Destroyed = true;
        All.Remove(doomed);
    }

    static bool IsNull(Object some) => some?.Destroyed != false;

    public static bool operator ==(Object left, Object right)
    {
        if ((object)left == null || (object)right == null) return IsNull(left) && IsNull(right);
        return ReferenceEquals(left, right);
    }

    public static bool operator !=(Object left, Object right) => !(left == right);
    public override bool Equals(object other) => (other == null || other is Object) &&
                                                 this == (Object)other;
    public override int GetHashCode() => base.GetHashCode();
}

public sealed class GameObject : Object
{
    internal readonly List<Component> Components = new List<Component>();

    public GameObject(string name)
    {
        this.name = name;
        transform = AddComponent<Transform>();
    }

    public Transform transform { get; }
    public Scene scene { get; internal set; } = new Scene { path = "" };
    public bool activeSelf { get; private set; } = true;
    public bool activeInHierarchy =>
        activeSelf && transform?.parent?.gameObject.activeInHierarchy != false;

    // A script on an active object gets its `OnEnable` before this returns.
    public T AddComponent<T>()
        where T : Component
    {
        var component = (T)Activator.CreateInstance(typeof(T), nonPublic: true);
        Adopt(component);
        (component as MonoBehaviour)?.FollowActivity();
        return component;
    }

    public T GetComponent<T>() => Components.OfType<T>().FirstOrDefault();

    public void SetActive(bool value)
    {
        activeSelf = value;
        foreach (MonoBehaviour script in All.OfType<MonoBehaviour>().ToList())
        {
            if (script.transform.Ancestry.Contains(transform)) script.FollowActivity();
        }
    }

    internal GameObject Adopt(Component component)
    {
        Components.Add(component);
        return component.Owner = this;
    }
}

// Unity has no `new` for components. One that a test makes so gets an object of its own, and only
// the messages that the test sends it.
public class Component : Object
{
    internal GameObject Owner;

    public GameObject gameObject
    {
        get {
            if (Destroyed) throw new MissingReferenceException("It has been destroyed.");
            return Owner ?? new GameObject("GameObject").Adopt(this);
        }
    }

    public Transform transform => gameObject.transform;

    public override string name
    {
        get => gameObject.name;
        set => gameObject.name = value;
    }

    public bool TryGetComponent<T>(out T component)
    {
        foreach (Component each in gameObject.Components)
        {
            if (!(each is T)) continue;
            component = (T)(object)each;
            return true;
        }
        component = default;
        return false;
    }

    public T[] GetComponentsInParent<T>(bool includeInactive)
    {
        return transform.Ancestry.Select(each => each.gameObject)
            .Where(owner => includeInactive || owner.activeInHierarchy)
            .SelectMany(owner => owner.Components.OfType<T>())
            .ToArray();
    }
}

public class Behaviour : Component
{
    bool isEnabled = true;

    public bool enabled
    {
        get => isEnabled;
        set {
            isEnabled = value;
            (this as MonoBehaviour)?.FollowActivity();
        }
    }

    public bool isActiveAndEnabled => enabled && gameObject.activeInHierarchy;
}

public class MonoBehaviour : Behaviour
{
    internal bool Awoken, Live, Started;

    // Calls the most derived method of that name, even a private one. Unity would log an exception,
    // and this lets it through.
    internal void Call(string message, params object[] arguments)
    {
        if (message == "OnEnable") Awoken = Live = true;
        if (message == "OnDisable") Live = false;
        const BindingFlags Own = BindingFlags.Instance | BindingFlags.Public |
                                 BindingFlags.NonPublic | BindingFlags.DeclaredOnly;
        MethodInfo method = null;
        for (Type type = GetType(); method == null && type != null; type = type.BaseType)
            method = type.GetMethod(message, Own);
        try
        {
            method?.Invoke(this, arguments);
        }
        catch (TargetInvocationException wrapper)
        {
            System.Runtime.ExceptionServices.ExceptionDispatchInfo.Capture(wrapper.InnerException)
                .Throw();
        }
    }

    internal void FollowActivity()
    {
        if (Live != isActiveAndEnabled) Call(Live ? "OnDisable" : "OnEnable");
    }
}

// Only its scale takes its parent into account, and it has no siblings.
public class Transform : Component
{
    public Vector3 position { get; set; }
    public Quaternion rotation { get; set; } = Quaternion.identity;
    public Vector3 localScale { get; set; } = new Vector3(1, 1, 1);
    public Vector3 lossyScale =>
        parent == null ? localScale : Vector3.Scale(parent.lossyScale, localScale);
    public Transform parent { get; set; }
    public Vector3 right => rotation * Vector3.right;
    public Vector3 up => rotation * Vector3.up;

    public Vector3 forward
    {
        get => rotation * Vector3.forward;
        set => rotation = Quaternion.LookRotation(value);
    }

    internal IEnumerable<Transform> Ancestry =>
        new[] { this }.Concat(parent?.Ancestry ?? new Transform[0]);

    public int GetSiblingIndex() => 0;
}

public class TextAsset : Object
{
    public TextAsset(string text) => this.text = text;

    public string text { get; }
}

public static class Resources
{
    // Unity promises no order.
    public static T[] FindObjectsOfTypeAll<T>()
        where T : Object
    {
        return Object.All.OfType<T>().Reverse().ToArray();
    }
}

public static class Application
{
    public static bool isPlaying { get; internal set; }
}

public static class Debug
{
    internal static readonly List<string> Warnings = new List<string>();

    public static void LogWarning(object message) => Warnings.Add(message.ToString());
}

public static class Time
{
    public static float deltaTime { get; internal set; }
    public static float timeScale { get; set; } = 1;
    public static float maximumDeltaTime => 1 / 3f;
}

public static class PlayerPrefs
{
    static readonly Dictionary<string, string> texts = new Dictionary<string, string>();

    public static bool HasKey(string key) => texts.ContainsKey(key);
    public static string GetString(string key) => HasKey(key) ? texts[key] : "";
    public static void SetString(string key, string value) => texts[key] = value;
    public static void DeleteAll() => texts.Clear();
    public static void Save() { }
}

[AttributeUsage(AttributeTargets.Field)]
public sealed class SerializeField : Attribute
{
}

public sealed class HideInInspector : Attribute
{
}

public class TooltipAttribute : Attribute
{
    public TooltipAttribute(string tooltip) { }
}

public class MissingComponentException : SystemException
{
    public MissingComponentException(string message) : base(message) { }
}

public class MissingReferenceException : SystemException
{
    public MissingReferenceException(string message) : base(message) { }
}
}

namespace UnityEngine.SceneManagement
{
// A prefab's has no path.
public struct Scene
{
    public string path { get; internal set; }

    public bool IsValid() => path != null;
    public static bool operator ==(Scene left, Scene right) => left.path == right.path;
    public static bool operator !=(Scene left, Scene right) => left.path != right.path;
    public override bool Equals(object other) => other is Scene scene && scene == this;
    public override int GetHashCode() => path.GetHashCode();
}
}
