using System.Collections.Generic;

namespace Goap
{
public sealed class DomainOptions
{
    /// <summary>Has the behaviors that the domain names. By default only the stock ones.</summary>
    public Registry Registry { get; set; }
    /// <summary>For the tables of all goals.</summary>
    public long TableBytes { get; set; } = 4 << 20;
    /// <summary>For making them, in about microseconds. With 0, hard searches make them.</summary>
    public long Effort { get; set; } = 50000;
    /// <summary>Leaves that to `Domain.Prepare`.</summary>
    public bool PrepareLater { get; set; }
    /// <summary>From `Domain.SaveTables`. Stale ones are made again, with a warning.</summary>
    public byte[] Tables { get; set; }
}

/// <summary>
/// Facts, actions, goals, trees and machines: checked once, and shared by agents.
/// </summary>
public sealed unsafe class Domain : InstanceObject
{
    internal readonly Registry Registry;
    // Those that it was built from.
    internal readonly List<GoapAction> Actions;
    readonly bool ownsRegistry;

    internal Domain(Instance instance, goap_domain_options source, DomainOptions options,
        IEnumerable<GoapAction> actions)
        : base(instance)
    {
        options = options ?? new DomainOptions();
        Actions = new List<GoapAction>(actions);
        ownsRegistry = options.Registry == null;
        Registry = options.Registry ?? new Registry(instance);
        source.size = (uint)sizeof(goap_domain_options);
        source.registry = Registry.Handle;
        source.table_bytes = Native.Exact(options.TableBytes);
        source.effort = Native.Exact(options.Effort);
        source.flags = options.PrepareLater ? (uint)Native.GOAP_PREPARE_LATER : 0;
        source.tables_size = (uint)(options.Tables?.Length ?? 0);
        try
        {
            fixed(byte* tables = options.Tables) fixed(ulong* handle = &Handle)
            {
                source.tables = tables;
                Check(Native.goap_domain_create(Goap, &source, handle));
            }
        }
        catch (GoapException) when (ownsRegistry)
        {
            Registry.Dispose();
            throw;
        }
    }

    /// <summary>Reads a domain file.</summary>
    public static Domain Load(Instance instance, string path, DomainOptions options = null)
    {
        using (Loan loan = Loan.Take())
        {
            var source = new goap_domain_options { path = loan.Text(path) };
            return new Domain(instance, source, options, new GoapAction[0]);
        }
    }

    /// <summary>Reads the text of a domain file, such as a `TextAsset`'s.</summary>
    /// <param name="name">What messages call it.</param>
    public static Domain Parse(
        Instance instance, string text, DomainOptions options = null, string name = null)
    {
        using (Loan loan = Loan.Take())
        {
            var source = new goap_domain_options { text = loan.Text(text), name = loan.Text(name) };
            return new Domain(instance, source, options, new GoapAction[0]);
        }
    }

    /// <summary>Goes on preparing for about so much effort, and returns 1 once it is
    /// done.</summary>
    public double Prepare(long effort)
    {
        double progress;
        Check(Native.goap_domain_prepare(Goap, Handle, effort, &progress));
        return progress;
    }

    /// <summary>For `DomainOptions.Tables`. They are the same on every platform.</summary>
    public byte[] SaveTables()
    {
        uint count;
        Status status = Native.goap_domain_save_tables(Goap, Handle, null, 0, &count);
        if (status != Status.ShortBuffer) Check(status);
        var bytes = new byte[count];
        fixed(byte* first = bytes)
        {
            Check(Native.goap_domain_save_tables(Goap, Handle, first, count, &count));
        }
        return bytes;
    }

    // Each throws if there is no such name.
    public Id Fact(string name) => Find(IdKind.Fact, name);
    public Id Variable(string name) => Find(IdKind.Variable, name);
    public Id Channel(string name) => Find(IdKind.Variable, name);
    public Id Action(string name) => Find(IdKind.Action, name);
    public Id Goal(string name) => Find(IdKind.Goal, name);
    public Id Timer(string name) => Find(IdKind.Timer, name);
    public Id Mood(string name) => Find(IdKind.Mood, name);
    public Id Derived(string name) => Find(IdKind.Derived, name);
    public Id Kind(string name) => Find(IdKind.Kind, name);
    public Id Job(string name) => Find(IdKind.Job, name);

    /// <summary>It also throws if the value cannot be had as that type.</summary>
    public Derived<T> Derived<T>(string name)
    {
        Id id = Derived(name);
        return new Derived<T>(id, KindOf(id), name);
    }

    /// <summary>All of that kind, in the order of declaration.</summary>
    public Id[] All(IdKind kind)
    {
        uint count;
        Check(Native.goap_domain_count(Goap, Handle, (uint)kind, &count));
        var ids = new Id[count];
        for (int i = 0; i < ids.Length; ++i) ids[i] = new Id(kind, i);
        return ids;
    }

    /// <summary>An order has a name such as "order 1", and `Id.None` an empty one.</summary>
    public string NameOf(Id id) => Instance.Read(Describe(id).name);

    /// <summary>Of a fact, a variable or a derived value. A derived choice is text.</summary>
    public ValueKind KindOf(Id id) => (ValueKind)Describe(id).type;

    /// <summary>
    /// The kind of the objects that have the fact, or that the action or job is at. Otherwise none.
    /// </summary>
    public Id ObjectKindOf(Id id) => Describe(id).kind;

    /// <summary>Whether the library has declared the fact, such as "count(tree)".</summary>
    public bool IsImplicit(Id fact) => (Describe(fact).flags & Native.GOAP_IMPLICIT) != 0;

    /// <summary>The options of a choice.</summary>
    public string[] OptionsOf(Id fact) => Value.Copy(Describe(fact).one_of).ToArray<string>();

    /// <summary>What is probably a mistake.</summary>
    public string[] GetWarnings()
    {
        byte* text;
        Check(Native.goap_domain_warnings(Goap, Handle, &text));
        return Instance.ReadLines(text);
    }

    /// <summary>
    /// Says why the request has the plan that it has, or none; without a goal, which goal an agent
    /// would take up; and with `whyNot`, why the plan does not use that action. It is slow.
    /// </summary>
    public string Explain(Request request, Id whyNot = default)
    {
        using (Loan loan = Loan.Take())
        {
            goap_request raw = Native.Required(request, nameof(request)).Lend(loan);
            byte* text;
            Check(Native.goap_domain_explain(Goap, Handle, &raw, whyNot, &text));
            return Instance.Read(text);
        }
    }

    internal override void Destroy()
    {
        base.Destroy();
        if (ownsRegistry) Registry.Dispose();
    }

    Id Find(IdKind kind, string name)
    {
        using (Loan loan = Loan.Take())
        {
            Id id;
            Check(Native.goap_domain_find(Goap, Handle, (uint)kind, loan.Text(name), &id));
            return id;
        }
    }

    goap_info Describe(Id id)
    {
        var info = new goap_info { size = (uint)sizeof(goap_info) };
        Check(Native.goap_domain_describe(Goap, Handle, id, &info));
        return info;
    }
}
}
