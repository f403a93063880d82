nodes:
  knead:
    sentence: Knead for {for} seconds
    category: Baking
    parameters:
      for: {default: 1.0, note: Seconds.}
