using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEngine;
using UnityEngine.AI;
using Object = UnityEngine.Object;

namespace Goap.Tests
{
// What Unity does to a scene, in the order that its manual gives.
static class Engine
{
    const BindingFlags Own =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    static List<MonoBehaviour> Scripts => Object.All.OfType<MonoBehaviour>().ToList();

    // Begins to play an empty scene.
    public static void Start()
    {
        Object.All.Clear();
        Debug.Warnings.Clear();
        Time.timeScale = 1;
        LoadScripts();
        Application.isPlaying = true;
    }

    public static void Quit()
    {
        Send("OnApplicationQuit");
        foreach (MonoBehaviour script in Scripts.Where(script => script.Awoken))
        {
            if (script.Live) script.Call("OnDisable");
            script.Call("OnDestroy");
            script.Awoken = script.Started = false;
        }
        Application.isPlaying = false;
    }

    // Enters play mode with the reloading of both the scripts and the scene turned off.
    public static void PlayAgain()
    {
        Quit();
        EditorApplication.Raise(PlayModeStateChange.ExitingEditMode);
        Application.isPlaying = true;
        foreach (MonoBehaviour script in Scripts) script.FollowActivity();
    }

    // Even a script that is disabled gets these.
    public static void Send(string message, params object[] arguments)
    {
        foreach (MonoBehaviour script in Scripts.Where(script => script.Awoken))
            script.Call(message, arguments);
    }

    public static void Frame(float realSeconds)
    {
        Time.deltaTime = Math.Min(realSeconds, Time.maximumDeltaTime) * Time.timeScale;
        foreach (MonoBehaviour script in Scripts.Where(script => script.Live && !script.Started))
        {
            script.Started = true;
            script.Call("Start");
        }
        foreach (NavMeshAgent agent in Object.All.OfType<NavMeshAgent>())
            agent.Simulate(Time.deltaTime);
        foreach (MonoBehaviour script in Scripts.Where(script => script.Live))
            script.Call("Update");
    }

    public static void Play(double seconds)
    {
        for (int frame = 0; frame < seconds * 16; ++frame) Frame(1 / 16f);
    }

    // As after a recompile in play mode. Each script is made anew, and gets only what can be
    // serialized, private fields included. It has no second `Start`.
    public static void ReloadScripts()
    {
        AssemblyReloadEvents.Raise();
        List<MonoBehaviour> live = Scripts.Where(script => script.Live).ToList();
        foreach (MonoBehaviour script in live) script.Call("OnDisable");
        // The order of making them and of enabling them is anyone's guess.
        Dictionary<Object, Object> heirs =
            Enumerable.Reverse(Scripts).ToDictionary(script => (Object)script,
                script => (Object)Activator.CreateInstance(script.GetType(), true));
        foreach (MonoBehaviour script in heirs.Keys.Cast<MonoBehaviour>().Reverse())
        {
            var heir = (MonoBehaviour)heirs[script];
            CopyFields(script, heir, heirs);
            heir.Awoken = script.Awoken;
            heir.Started = script.Started;
            script.gameObject.Components.Remove(script);
            script.gameObject.Adopt(heir);
            if (!script.enabled) heir.enabled = false;
            Object.All.Remove(script);
        }
        LoadScripts();
        foreach (MonoBehaviour script in Enumerable.Reverse(live))
            ((MonoBehaviour)heirs[script]).Call("OnEnable");
    }

    static void LoadScripts()
    {
        AssemblyReloadEvents.Unload();
        EditorApplication.Unload();
        foreach (MethodInfo method in typeof(Engine).Assembly.GetTypes().SelectMany(
                     type => type.GetMethods(Own | BindingFlags.Static)))
        {
            if (method.IsDefined(typeof(InitializeOnLoadMethodAttribute)))
                method.Invoke(null, null);
        }
    }

    static bool CanSerialize(Type type)
    {
        if (type.IsArray) return CanSerialize(type.GetElementType());
        if (type.IsPrimitive || type.IsEnum || type == typeof(string) || type == typeof(Vector3))
            return true;
        return typeof(Object).IsAssignableFrom(type) ||
               (type.Assembly == typeof(Engine).Assembly &&
                   type.IsDefined(typeof(SerializableAttribute)));
    }

    static object CopyFields(object from, object to, Dictionary<Object, Object> heirs)
    {
        for (Type type = from.GetType(); type != null && type != typeof(MonoBehaviour);
            type = type.BaseType)
        {
            foreach (FieldInfo field in type.GetFields(Own | BindingFlags.Instance))
            {
                if (field.IsInitOnly || !CanSerialize(field.FieldType)) continue;
                field.SetValue(to, Copy(field.GetValue(from), field.FieldType, heirs));
            }
        }
        return to;
    }

    // Nothing comes back as null but a reference to an object of Unity's.
    static object Copy(object value, Type type, Dictionary<Object, Object> heirs)
    {
        if (typeof(Object).IsAssignableFrom(type))
            return value != null && heirs.TryGetValue((Object)value, out Object heir) ? heir
                                                                                      : value;
        if (type == typeof(string)) return value ?? "";
        if (type.IsPrimitive || type.IsEnum) return value;
        if (!type.IsArray)
        {
            object fresh = Activator.CreateInstance(type, true);
            return value == null ? fresh : CopyFields(value, fresh, heirs);
        }
        var entries = (Array)value;
        Array copy = Array.CreateInstance(type.GetElementType(), entries?.Length ?? 0);
        for (int i = 0; i < copy.Length; ++i)
            copy.SetValue(Copy(entries.GetValue(i), type.GetElementType(), heirs), i);
        return copy;
    }
}
}
