#if UNITY_5_3_OR_NEWER
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.ExceptionServices;

namespace Goap
{
/// <summary>
/// The instance, the world and the crowd of a `GoapCrowd`, tied to its bodies. Its crowd's saves
/// know each body by its `SaveId`, and have the world's reservations and squads too, and the
/// `Objects` and `JobBoard`s of its agents' types.
/// </summary>
public sealed class Stage
{
    readonly Cast cast = new Cast();
    readonly List<AgentEvent> events = new List<AgentEvent>();
    readonly List<string> tagNames;
    readonly GoapCrowd scene;
    long frames;
    // Its state has been taken for the scripts that come after a reload.
    bool handedOver;
    // The agent that the stage itself disposed last, whose role needs no search.
    ulong removed;

    // Fills in the world's `Entities` and the crowd's `World`.
    internal Stage(GoapCrowd scene, WorldOptions world, CrowdOptions crowd)
    {
        this.scene = scene;
        tagNames = new List<string>(world.Tags);
        Axes = world.Axes;
        Types = new StageTypes(this);
        world.Entities = cast;
        if (scene.moveByNavMesh && world.Mover == null)
            world.Mover = cast.Mover = BodyMover.Create(scene, cast, crowd.Levels);
        Instance.Destroyed = Forget;
        crowd.World = World = new World(Instance, world);
        Crowd = new Crowd(Instance, crowd) { Owner = new Saver { Stage = this } };
    }

    public Instance Instance { get; } = new Instance();
    public World World { get; }
    public Crowd Crowd { get; }

    internal Axes Axes { get; }
    internal StageTypes Types { get; }
    // Whether the engine's time passes along with the agents'.
    internal bool InFrame { get; private set; }
    internal IEnumerable<Role> Roles => cast.Roles.Values;

    /// <summary>Raised after each frame for each of its events, in order.</summary>
    public event Action<AgentEvent> Happened;

    /// <summary>Plays one frame. `GoapCrowd.Update` calls it with `Time.deltaTime`.</summary>
    public void Advance(double elapsed)
    {
        SettleAll();
        ++frames;
        InFrame = true;
        try
        {
            Crowd.Advance(elapsed);
        }
        finally
        {
            InFrame = false;
            Conclude();
        }
    }

    /// <summary>As `Crowd.CatchUp`, and then it raises the events, as a frame does.</summary>
    public Summary CatchUp(double away)
    {
        SettleAll();
        ++frames;
        try
        {
            return Crowd.CatchUp(away);
        }
        finally
        {
            Conclude();
        }
    }

    /// <summary>
    /// The objects among its bodies, for a `CreateType` whose domain has kinds. Actions that turn
    /// or remove one do so to its `GoapBody`.
    /// </summary>
    public Objects CreateObjects(Domain domain) => new Objects(domain, World, Change);

    /// <summary>The entity's component, or null if it is destroyed or of another class.</summary>
    public T Find<T>(Entity entity)
        where T : class
    {
        return cast.Roles.TryGetValue(entity, out Role role) && role.Body != null ? role.Body as T
                                                                                  : null;
    }

    /// <summary>Lets a save have agents of a prefab of which no object exists yet.</summary>
    public void AddType(GoapAgent prefab) => Crowd.AddType(
        Types.Of(Native.Required(prefab, nameof(prefab))));

    /// <summary>
    /// The restored agents that have no body, by id. Each is paused, and saved again, until a body
    /// with its id is enabled or the game disposes it.
    /// </summary>
    public Dictionary<string, Agent> GetAbsent()
    {
        return cast.Absent.Values.Where(role => role.Agent.Exists)
            .ToDictionary(role => role.Id, role => role.Agent);
    }

    internal Registry CreateRegistry() => scene.CreateRegistryFor(this);

    internal void Enable(GoapBody body)
    {
        ulong tags = TagsOf(body);
        Role role = body.Role ?? Add(body, body.goapSaveId);
        role.Tags = tags;
        role.Enabled = true;
        if (!(body is GoapAgent)) Animate(role);
    }

    internal void Disable(Role role)
    {
        if (handedOver) return;
        role.Enabled = false;
        Settle(role);
        cast.Mover?.Halt(role.Entity);
    }

    // Returns its save. Bodies that are disabled from then on change nothing.
    internal string HandOver()
    {
        handedOver = true;
        return Crowd.Save();
    }

    // Puts the body where it was on the stage that has been handed over, as yet without an agent.
    internal void TakeOver(GoapBody body, string id, Vec3 spawn, bool enabled)
    {
        body.Stage = this;
        Role role = Add(body, id);
        role.Spawn = spawn;
        role.Enabled = enabled;
        if (enabled) role.Tags = TagsOf(body);
        if (body is GoapAgent agent) Crowd.AddType(role.Type = Types.Of(agent));
    }

    // Gives the body the agent that its class calls for, or none.
    internal void Animate(Role role)
    {
        var result = new RestoreResult();
        Animate(role, result);
        Instance.Announce(result.Notes);
    }

    // The agent goes on under the new id, unless a restored one is waiting there.
    internal void Rename(Role role, string id)
    {
        if (id == role.Id) return;
        GoapBody body = role.Body;
        RequireFree(body, id);
        // An agent that a callback has just made has no state yet.
        bool carries = !cast.Absent.ContainsKey(id) &&
                       !(Instance.InCallback && role.Frame == frames) && role.Agent.Exists;
        string state = carries ? role.Agent.Save() : null;
        Remove(role);
        Role renamed = Add(body, id);
        renamed.Tags = role.Tags;
        renamed.Enabled = role.Enabled;
        renamed.Ordinal = role.Ordinal;
        Animate(renamed);
        if (!carries) return;
        renamed.Agent.Restore(state);
        renamed.Suspended = role.Suspended;
    }

    // Stops and removes its agent too.
    internal void Remove(Role role)
    {
        try
        {
            removed = role.Agent.Handle;
            role.Agent.Dispose();
        }
        finally
        {
            cast.Mover?.Halt(role.Entity);
            cast.Remove(role);
            role.Body.Role = null;
        }
    }

    // Stops every agent first.
    internal void Dispose()
    {
        try
        {
            foreach (Role role in cast.Roles.Values.ToList()) Remove(role);
        }
        finally
        {
            Instance.Dispose();
        }
    }

    ulong TagsOf(GoapBody body)
    {
        ulong tags = 0;
        foreach (string tag in body.tags)
        {
            int bit = tagNames.IndexOf(tag);
            if (bit < 0)
            {
                throw new ArgumentException(
                    $"{body.name} has the tag \"{tag}\"; add it to the tags of {scene.name}.");
            }
            tags |= 1UL << bit;
        }
        return tags;
    }

    void Change(Entity entity, ulong from, ulong to)
    {
        Role role = cast.Roles[entity];
        GoapBody body = role.Body;
        if (to == 0)
        {
            Disable(role);
            body.TellRemoved();
            return;
        }
        role.Tags = role.Tags & ~from | to;
        body.tags = NamesOf(role.Tags).ToArray();
        body.TellTurned(NamesOf(to).First());
    }

    IEnumerable<string> NamesOf(ulong tags) => tagNames.Where(
        (name, bit) => (tags >> bit & 1) != 0);

    // So the library is never asked about an agent that is gone, which costs it an exception.
    void Forget(ulong handle)
    {
        if (handle == removed) return;
        foreach (Role role in cast.Roles.Values)
        {
            if (role.Agent.Handle == handle) role.Agent = default;
        }
        Role absent = cast.Absent.Values.FirstOrDefault(role => role.Agent.Handle == handle);
        if (absent != null) cast.Absent.Remove(absent.Id);
    }

    void RequireFree(GoapBody body, string id)
    {
        if (!cast.IsTaken(id)) return;
        throw new ArgumentException(
            $"{body.name} cannot have the id \"{id}\": another body has it.");
    }

    Role Add(GoapBody body, string id)
    {
        RequireFree(body, id);
        Role role = body.Role = cast.Add(id);
        role.Body = body;
        role.Spawn = body.transform.position;
        role.Frame = frames;
        return role;
    }

    void Animate(Role role, RestoreResult result)
    {
        if (role.Body is GoapAgent body) role.Type = Types.Of(body);
        Agent former = role.Agent;
        // A callback cannot look at an agent that it has just made.
        bool exists = Instance.InCallback ? former.Handle != 0 : former.Exists;
        bool fits = exists && (Instance.InCallback || former.Type == role.Type);
        if (!fits)
        {
            role.Agent =
                role.Type != null ? Crowd.Add(role.Type, role.Entity, (ulong)role.Entity) : default;
            if (exists) Succeed(role, former, result);
        }
        Settle(role);
    }

    // The body's class has changed since the save, so its state goes over by names.
    void Succeed(Role role, Agent former, RestoreResult result)
    {
        result.AddLoss($"\"{role.Id}\" is no longer of the type \"{former.Type.Name}\"");
        if (role.Type != null)
        {
            foreach (string note in Instance.Restore(role.Agent.Handle, former.Save()).Notes)
                result.AddLoss(note);
        }
        former.Dispose();
    }

    // Has the agent run just while its body is enabled.
    void Settle(Role role)
    {
        role.Unsettled = false;
        if (role.Enabled && !role.Suspended) return;
        // A callback can pause and resume only its own agent, and stop none.
        role.Unsettled = Instance.InCallback;
        if (Instance.InCallback && !Instance.IsTurnOf(role.Agent)) return;
        if (!role.Agent.Exists)
            role.Suspended = false;
        else if (!role.Enabled)
            Suspend(role);
        else
        {
            role.Agent.Resume();
            role.Suspended = false;
        }
    }

    void Suspend(Role role)
    {
        if (!role.Agent.Info.Paused)
        {
            role.Agent.Pause();
            role.Suspended = true;
        }
        // Or no one else could have its target for as long as it is away.
        if (!Instance.InCallback && HoldsTarget(role)) role.Agent.Stop();
    }

    bool HoldsTarget(Role role)
    {
        if (World.GetHeldCount(role.Entity) > 0) return true;
        // Others also count on what its plan is going to do to objects.
        var plan = new List<Step>();
        role.Agent.GetPlan(plan);
        return plan.Any(step => step.Target != Entity.None &&
                                (World.GetHolderCount(step.Target) > 0 ||
                                    role.Type.Domain.ObjectKindOf(step.Action) != Id.None));
    }

    // Does what callbacks have left undone, and removes the bodies that went without a word.
    void SettleAll()
    {
        List<Role> due = null;
        foreach (Role role in cast.Roles.Values)
        {
            if (!role.Unsettled && (role.Enabled || role.Body != null)) continue;
            (due = due ?? new List<Role>()).Add(role);
        }
        if (due == null) return;
        foreach (Role role in due.Where(role => role.Body.Role == role))
        {
            if (role.Body == null)
                Remove(role);
            else
                Settle(role);
        }
    }

    void Conclude()
    {
        events.Clear();
        // A callback may have destroyed the scene.
        if (!Instance.Handle.IsClosed) Crowd.Drain(events);
        SettleAll();
        cast.Mover?.HaltPaused();
        RaiseEvents();
    }

    // A handler that throws costs no later event.
    void RaiseEvents()
    {
        List<Exception> thrown = null;
        foreach (AgentEvent happened in events)
        {
            try
            {
                Happened?.Invoke(happened);
            }
            catch (Exception exception)
            {
                (thrown = thrown ?? new List<Exception>()).Add(exception);
            }
        }
        if (thrown == null) return;
        if (thrown.Count > 1) throw new AggregateException(thrown);
        ExceptionDispatchInfo.Capture(thrown[0]).Throw();
    }

    sealed class Saver : ICrowdOwner
    {
        public Stage Stage;

        public string BeforeSave()
        {
            Stage.SettleAll();
            return CastRecord.Write(Stage.cast, Stage.World) + Stage.Types.Shared.Write();
        }

        // An object that is inactive from the start may have been active when the game was saved.
        public void BeforeRestore()
        {
            Stage.SettleAll();
            foreach (GoapAgent body in BodyIds.InScenes<GoapAgent>())
            {
                if (Stage.Types.Has(body) || body.FindCrowd() != Stage.scene) continue;
                AgentType type = Stage.Types.Of(body);
                // A class with the name of another is refused when it is enabled, if ever.
                if (Stage.Types.All.Count(known => known.Name == type.Name) == 1)
                    Stage.Crowd.AddType(type);
            }
        }

        public void AfterRestore(string memo, RestoreResult result)
        {
            var agents = new Dictionary<Entity, Agent>();
            foreach (Agent agent in Stage.Crowd.GetAgents().Reverse())
            {
                Entity entity = agent.Info.Entity;
                if (entity != Entity.None && Stage.Types.All.Contains(agent.Type))
                    agents[entity] = agent;
            }
            Stage.cast.Mover?.HaltAll();
            CastRecord.Restore(
                Stage.cast, Stage.World, SharedRecords.Without(memo), agents, result);
            Stage.Types.Shared.Restore(memo, result);
            foreach (Role role in Stage.cast.Roles.Values.OrderBy(role => role.Entity).ToList())
                Stage.Animate(role, result);
            foreach (Role role in Stage.cast.Absent.Values.ToList()) Stage.Settle(role);
        }

        public void AfterReload(AgentType type)
        {
            Stage.Types.Replace(type);
            foreach (Role role in Stage.cast.Roles.Values)
            {
                if (role.Type?.Name == type.Name) role.Type = type;
            }
        }
    }
}
}
#endif
