using System;
using System.Globalization;
using System.Linq;
using UnityEngine;

namespace Goap.Samples
{
/// <summary>
/// Woodcutters who work on while the app is paused or closed. It makes its objects in code, so that
/// it needs no art. A game would place them in the scene.
/// </summary>
public class Village : GoapCrowd
{
    const string SaveKey = "goap.village";

    public TextAsset woodcutterDomain;

    GoapAgent[] woodcutters = {};
    string news = "";

    public long Gold => woodcutters.Sum(woodcutter => (long)woodcutter.Agent.Evaluate("gold"));

    // Unlike `Start`, this runs again after the editor has reloaded the scripts.
    void OnEnable() => CaughtUp += Tell;
    void OnDisable() => CaughtUp -= Tell;

    void Start()
    {
        Place<GoapBody>("market", 0, -3, Color.yellow, body => body.tags = new[] { "market" });
        Place<GoapBody>("oak", -5, 2, Color.green, body => body.tags = new[] { "tree" });
        Place<GoapBody>("elm", 4, 3, Color.green, body => body.tags = new[] { "tree" });
        woodcutters = new[] { Place<GoapAgent>("ann", -2, 0, Color.red, Hire),
            Place<GoapAgent>("bob", 2, 0, Color.cyan, Hire) };
        Load();
    }

    protected override void OnApplicationPause(bool paused)
    {
        base.OnApplicationPause(paused);
        // A phone may end a paused app without another word.
        if (paused) Save();
    }

    void OnApplicationQuit() => Save();

    void OnGUI() => GUI.Label(new Rect(10, 10, 400, 200), $"Gold: {Gold}\n{news}");

    void Hire(GoapAgent woodcutter)
    {
        woodcutter.goapDomain = woodcutterDomain;
        woodcutter.goapSpeed = 3;
        woodcutter.goapTurning = Turning.Mirror;
    }

    T Place<T>(string id, float x, float y, Color color, Action<T> prepare)
        where T : GoapBody
    {
        var placed = new GameObject(id);
        // A body joins the stage as soon as it is active, so it must be set up before.
        placed.SetActive(false);
        placed.transform.parent = transform;
        placed.transform.position = new Vector3(x, y, 0);
        SpriteRenderer square = placed.AddComponent<SpriteRenderer>();
        square.sprite =
            Sprite.Create(Texture2D.whiteTexture, new Rect(0, 0, 4, 4), new Vector2(0.5f, 0.5f), 5);
        square.color = color;
        T body = placed.AddComponent<T>();
        body.SaveId = id;
        prepare(body);
        placed.SetActive(true);
        return body;
    }

    void Tell(Summary away) => news = $"While you were away for {away.Elapsed:F0} seconds:\n{away}";

    void Save()
    {
        // Before `Start`, there is nothing to replace the last save with.
        if (woodcutters.Length == 0) return;
        string now = UtcNow.Ticks.ToString(CultureInfo.InvariantCulture);
        PlayerPrefs.SetString(SaveKey, now + " " + Stage.Crowd.Save());
        PlayerPrefs.Save();
    }

    void Load()
    {
        if (!PlayerPrefs.HasKey(SaveKey)) return;
        string[] saved = PlayerPrefs.GetString(SaveKey).Split(new[] { ' ' }, 2);
        Stage.Crowd.Restore(saved[1]);
        TimeSpan away = UtcNow - new DateTime(long.Parse(saved[0], CultureInfo.InvariantCulture));
        if (away > TimeSpan.Zero) Tell(Stage.CatchUp(away.TotalSeconds));
    }
}
}
