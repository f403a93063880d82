using System;

namespace Goap
{
/// <summary>
/// A handle to agents of one type that have one value of each shared fact and variable. It comes
/// from `Crowd.AddGroup`, and they join it by `Crowd.Add`.
/// </summary>
public struct Group : IEquatable<Group>, IDisposable
{
    readonly Instance instance;
    internal readonly ulong Handle;

    internal Group(Instance instance, ulong handle)
    {
        this.instance = instance;
        Handle = handle;
    }

    /// <summary>Takes its members with it.</summary>
    public void Dispose() => instance?.Destroy(Handle);

    public static bool operator ==(Group left, Group right) => left.Equals(right);
    public static bool operator !=(Group left, Group right) => !left.Equals(right);
    public bool Equals(Group other) => Handle == other.Handle && instance == other.instance;
    public override bool Equals(object other) => other is Group && Equals((Group)other);
    public override int GetHashCode() => Handle.GetHashCode();
}
}
