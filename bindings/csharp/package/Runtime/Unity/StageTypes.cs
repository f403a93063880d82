#if UNITY_5_3_OR_NEWER
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Goap
{
// The agent types of a stage: one for each class of `GoapAgent` and each domain asset.
internal sealed class StageTypes
{
    readonly Stage stage;
    readonly Dictionary<(Type, TextAsset), Entry> entries =
        new Dictionary<(Type, TextAsset), Entry>();
    readonly Dictionary<TextAsset, Content> contents = new Dictionary<TextAsset, Content>();

    public StageTypes(Stage stage) => this.stage = stage;

    public SharedRecords Shared { get; } = new SharedRecords();
    public IEnumerable<AgentType> All => entries.Values.Select(entry => entry.Type);
    // The objects and prefabs that the types were made from, as far as they still exist.
    public IEnumerable<GoapAgent> Sources =>
        entries.Values.Select(entry => entry.Source).Where(source => source != null);

    public bool Has(GoapAgent body) => entries.ContainsKey(KeyOf(body));

    public AgentType Of(GoapAgent body)
    {
        if (!entries.TryGetValue(KeyOf(body), out Entry entry))
        {
            entry = new Entry { Type = body.CreateTypeFor(stage), Source = body,
                Speed = body.goapSpeed };
            entries.Add(KeyOf(body), entry);
            Share(entry.Type.Name, entry.Type.Objects, entry.Type.Jobs);
        }
        // A prefab outlasts its objects.
        if (entry.Source == null || !body.gameObject.scene.IsValid()) entry.Source = body;
        if (body.goapSpeed != entry.Speed && !entry.HasWarned)
        {
            entry.HasWarned = true;
            stage.Instance.Warn?.Invoke(
                $"{body.name} moves at the speed that the type \"{entry.Type.Name}\" was made " +
                "with, not at its own; give it a class or a domain of its own");
        }
        return entry.Type;
    }

    public void Replace(AgentType type)
    {
        foreach (Entry entry in entries.Values.Where(entry => entry.Type.Name == type.Name))
        {
            entry.Type = type;
            Share(type.Name, type.Objects, type.Jobs);
        }
    }

    public AgentType FromAsset(GoapAgent body)
    {
        TextAsset asset = body.goapDomain;
        if (asset == null)
        {
            throw new MissingReferenceException(
                $"{body.name} has no domain. Set its Goap Domain, or override CreateType.");
        }
        Content content = Load(asset);
        Type kind = body.GetType();
        var options = new AgentTypeOptions {
            Name = kind == typeof(GoapAgent) ? asset.name : $"{kind.Name}.{asset.name}",
            World = stage.World,
            Objects = content.Objects,
            Jobs = content.Jobs,
            Speed = body.goapSpeed,
        };
        body.ConfigureTypeFor(stage, options);
        return Naming(asset, () => new AgentType(content.Domain, options));
    }

    // An empty slot in the inspector may hold an object that only equals null.
    static (Type, TextAsset) KeyOf(GoapAgent body)
    {
        return (body.GetType(), body.goapDomain != null ? body.goapDomain : null);
    }

    static T Naming<T>(TextAsset asset, Func<T> create)
    {
        try
        {
            return create();
        }
        catch (GoapException refusal)
        {
            throw new GoapException(refusal.Status, $"{asset.name}: {refusal.Message}");
        }
    }

    // All classes with one asset work on the same objects and jobs.
    Content Load(TextAsset asset)
    {
        if (contents.TryGetValue(asset, out Content content)) return content;
        var options = new DomainOptions { Registry = stage.CreateRegistry() };
        Domain domain = content.Domain =
            Domain.Parse(stage.Instance, asset.text, options, asset.name);
        stage.Instance.Announce(domain.GetWarnings());
        if (domain.All(IdKind.Kind).Length > 0)
            content.Objects = Naming(asset, () => stage.CreateObjects(domain));
        if (domain.All(IdKind.Job).Length > 0) content.Jobs = new JobBoard(domain);
        Share(asset.name, content.Objects, content.Jobs);
        return contents[asset] = content;
    }

    void Share(string name, Objects objects, JobBoard jobs)
    {
        var result = new RestoreResult();
        Shared.Add(name, objects, result);
        Shared.Add(name, jobs, result);
        stage.Instance.Announce(result.Notes);
    }

    sealed class Entry
    {
        public AgentType Type;
        public GoapAgent Source;
        public float Speed;
        public bool HasWarned;
    }

    struct Content
    {
        public Domain Domain;
        public Objects Objects;
        public JobBoard Jobs;
    }
}
}
#endif
