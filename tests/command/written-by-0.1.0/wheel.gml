graph [
  directed 0
  node [
    id 0
    label "hub"
  ]
  node [
    id 1
    label "%rim"
  ]
  node [
    id 2
    label "axle"
  ]
  node [
    id 3
    label "nut"
  ]
  edge [
    source 0
    target 1
    weight 2
    note "a, b"
    probability 0.825
    lower 0.19835213
    upper 1.0
  ]
  edge [
    source 1
    target 2
    weight 1
    probability 0.825
    lower 0.20593679
    upper 1.0
  ]
  edge [
    source 2
    target 3
    weight 3
    note "loose"
    probability 0.825
    lower 0.20593679
    upper 1.0
  ]
  edge [
    source 3
    target 0
    weight 1
    probability 0.825
    lower 0.20593679
    upper 1.0
  ]
  edge [
    source 0
    target 2
    weight 1
    probability 0.83055556
    lower 0.25299525
    upper 1.0
  ]
]
