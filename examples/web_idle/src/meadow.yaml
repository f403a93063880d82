# All of the game's rules. The page only shows them, and taps the actions.
facts:
  glow: { type: big, rate: income }
  lifetime: { type: big, rate: income }
  stars: 0
  nets: 0
  autoplay: false
  n_$b:
    for: &buildings
      - { b: jar, base: 15.0, gives: 1.0 }
      - { b: lantern, base: 160.0, gives: 8.0 }
      - { b: willow, base: 2400.0, gives: 90.0 }
      - { b: pond, base: 50000.0, gives: 1200.0 }
      - { b: lighthouse, base: 1500000.0, gives: 24000.0 }
      - { b: moon, base: 90000000.0, gives: 900000.0 }
    start: 0
  level_$b: { for: *buildings, start: 0 }

derived:
  starlight: 1 + 0.1 * stars
  each_$b: { for: *buildings, is: "$gives * pow(2, level_$b) * starlight" }
  income: { for: *buildings, sum: n_$b * each_$b }
  per_catch: 2 * pow(3, nets) * starlight
  price_buy_$b: { for: *buildings, is: "$base * pow(1.17, n_$b)" }
  price_upgrade_$b: { for: *buildings, is: "12 * $base * pow(9, level_$b)" }
  price_weave: 60 * pow(12, nets)
  stars_at_dawn: floor(pow(lifetime / 500, 1 / 3))

actions:
  catch:
    note: Autoplay catches two a second. A tap takes no time.
    duration: 0.5
    effects: [glow += per_catch, lifetime += per_catch]
  weave:
    needs: [glow >= price_weave]
    effects: [glow -= price_weave, nets += 1]
  buy_$b:
    for: *buildings
    needs: [glow >= price_buy_$b]
    effects: [glow -= price_buy_$b, n_$b += 1]
  upgrade_$b:
    for: *buildings
    needs: [n_$b >= 1, glow >= price_upgrade_$b]
    effects: [glow -= price_upgrade_$b, level_$b += 1]
  dawn:
    needs: [stars_at_dawn >= stars + 10]
    reset: { keep: [lifetime, autoplay] }
    effects: [stars = stars_at_dawn]

goals:
  shine: { when: [autoplay], keep_while: [autoplay], maximize: income }

away: { limit: 12 * 3600 }
