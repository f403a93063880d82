using System.Collections.Generic;

namespace Goap
{
/// <summary>A thing at which actions are done.</summary>
public sealed class SceneObject
{
    readonly Settings facts = new Settings();

    /// <param name="entity">Each object of a scene needs one of its own.</param>
    public SceneObject(Entity entity, Id kind, Vec3 position)
    {
        Entity = entity;
        Kind = kind;
        Position = position;
    }

    public Entity Entity { get; }
    public Id Kind { get; }
    public Vec3 Position { get; set; }

    /// <summary>Gives one of its kind's facts another value than its start.</summary>
    public SceneObject Set(Id fact, Value value)
    {
        facts.Set(fact, value);
        return this;
    }

    internal unsafe goap_object Lend(Loan loan) => new goap_object {
        entity = Entity,
        kind = Kind,
        position = Position,
        fact_count = facts.Count,
        facts = facts.Lend(loan),
    };
}

/// <summary>
/// Where an agent is, and the objects around it on open ground, for a request's `Surroundings`. It
/// never changes: make a new one, and dispose the old.
/// </summary>
public sealed unsafe class ObjectScene : InstanceObject
{
    /// <param name="speed">World units a second, for a goal that minimizes time.</param>
    public ObjectScene(
        Domain domain, Vec3 position, IReadOnlyList<SceneObject> objects, float speed = 1)
        : this(domain)
    {
        int count = Native.Required(objects, nameof(objects)).Count;
        using (Loan loan = Loan.Take())
        {
            var source = new goap_scene_options {
                object_count = (uint)count,
                position = position,
                speed = Native.Exact(speed),
                objects = (goap_object*)loan.Array(count, sizeof(goap_object)),
            };
            for (int i = 0; i < count; ++i)
            {
                source.objects[i] = Native.Required(objects[i], nameof(objects)).Lend(loan);
            }
            Create(domain, source);
        }
    }

    ObjectScene(Domain domain) : base(Native.Required(domain, nameof(domain)).Instance) { }

    /// <summary>Reads a scene file. Its objects' entities are 1, 2 and so on.</summary>
    public static ObjectScene Load(Domain domain, string path)
    {
        using (Loan loan = Loan.Take())
        {
            var source =
                new goap_scene_options { path = loan.Text(Native.Required(path, nameof(path))) };
            return new ObjectScene(domain).Create(domain, source);
        }
    }

    /// <summary>Reads the text of a scene file.</summary>
    /// <param name="name">What messages call it.</param>
    public static ObjectScene Parse(Domain domain, string text, string name = null)
    {
        using (Loan loan = Loan.Take())
        {
            var source = new goap_scene_options {
                text = loan.Text(Native.Required(text, nameof(text))),
                name = loan.Text(name),
            };
            return new ObjectScene(domain).Create(domain, source);
        }
    }

    /// <summary>The name that the file gives one of its objects, or else such as "#7".</summary>
    public string NameOf(Entity entity)
    {
        byte* name;
        Check(Native.goap_scene_name(Goap, Handle, entity, &name));
        return Instance.Read(name);
    }

    ObjectScene Create(Domain domain, goap_scene_options source)
    {
        source.size = (uint)sizeof(goap_scene_options);
        source.domain = domain.Handle;
        fixed(ulong* handle = &Handle) Check(Native.goap_scene_create(Goap, &source, handle));
        return this;
    }
}
}
