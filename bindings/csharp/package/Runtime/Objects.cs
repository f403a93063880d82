using System;

namespace Goap
{
/// <summary>
/// The facts of the things in a world. An entity is an object for as long as it has a tag with the
/// name of one of the domain's kinds. Its facts are at their starts until something sets them.
/// </summary>
public sealed unsafe class Objects : InstanceObject
{
    /// <summary>
    /// Gives the entity the tag `to` in place of `from`, or removes it if `to` is 0. The game's
    /// `Entities` must show that as soon as it returns.
    /// </summary>
    public delegate void Change(Entity entity, ulong from, ulong to);

    // By the fact's index. They are needed even after the domain has been disposed.
    readonly string[][] options;

    /// <param name="world">It needs a tag for each kind.</param>
    /// <param name="change">
    /// Only for the game's own `Entities`, which need it if an action turns or removes an object.
    /// </param>
    public Objects(Domain domain, World world, Change change = null)
        : base(Native.Required(domain, nameof(domain)).Instance)
    {
        options = Array.ConvertAll(domain.All(IdKind.Fact),
            fact => domain.KindOf(fact) == ValueKind.Choice ? domain.OptionsOf(fact) : null);
        var raw = new goap_objects_options {
            size = (uint)sizeof(goap_objects_options),
            domain = domain.Handle,
            world = Native.Required(world, nameof(world)).Handle,
            user = change != null ? Instance.User(change) : default,
            change = change != null ? WorldCallbacks.Change : default,
        };
        fixed(ulong* handle = &Handle) Check(Native.goap_objects_create(Goap, &raw, handle));
    }

    /// <summary>The tag that makes an entity an object of the kind.</summary>
    public ulong TagsOf(Id kind)
    {
        ulong tags;
        Check(Native.goap_objects_tags(Goap, Handle, kind, &tags));
        return tags;
    }

    /// <summary>None if it is no object. With the tags of several kinds, the first.</summary>
    public Id KindOf(Entity entity)
    {
        Id kind;
        Check(Native.goap_objects_kind(Goap, Handle, entity, &kind));
        return kind;
    }

    /// <summary>It throws unless the entity is of the fact's kind.</summary>
    public Value Get(Entity entity, Id fact)
    {
        goap_value value;
        Check(Native.goap_objects_get(Goap, Handle, entity, fact, &value));
        return new Value(value, options[fact.Index]?[value.choice]);
    }

    /// <summary>It also throws if the value does not fit.</summary>
    public void Set(Entity entity, Id fact, Value value)
    {
        using (Loan loan = Loan.Take())
        {
            goap_value raw = value.Lend(loan);
            Check(Native.goap_objects_set(Goap, Handle, entity, fact, &raw));
        }
    }

    /// <summary>Their facts, as JSON.</summary>
    public string Save() => Instance.Save(Handle);
    public string[] Restore(string json) => Instance.Announce(Instance.Restore(Handle, json).Notes);
    /// <summary>As `Crowd.SaveFile`.</summary>
    public void SaveFile(string path) => Instance.SaveFile(Handle, path);
    /// <summary>As `Crowd.RestoreFile`.</summary>
    public bool RestoreFile(string path) => Instance.RestoreFile(
        path, json => Instance.Restore(Handle, json), out string[] _);
}
}
