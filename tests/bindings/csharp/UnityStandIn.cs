// Just enough of Unity's API for the package's components to compile and to be driven by a test.

using System;
using System.Reflection;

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

public class Transform
{
    public Vector3 position { get; set; }
    public Vector3 forward { get; set; }
}

public class MonoBehaviour
{
    public string name => GetType().Name;
    public Transform transform { get; } = new Transform();
    public T GetComponentInParent<T>() => default;

    public void SendMessage(
        string method) => GetType()
                              .GetMethod(method, BindingFlags.Instance | BindingFlags.NonPublic)
                              .Invoke(this, null);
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
