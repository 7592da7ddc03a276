currencies:
  coin: {}
  xp: {}
containers:
  bag: {slots: 1000}
items:
  sword: {maxStack: 1, container: bag}
rewards:
  coin: {gives: {coin: 1}, limit: none}
  chest: {gives: {coin: 20}, limit: {count: 2, per: day}, claimable: true}
  training: {gives: {xp: 10}, limit: none}
  medal: {gives: {coin: 100}, requires: {xp: 10}}
  festival: {gives: {coin: 7}, limit: none, opens: 2130-05-10T00:00:00Z, closes: 2130-05-17T00:00:00Z}
campaigns:
  step: {event: stepped, reward: coin}
  dragons: {event: boss, when: data.boss == "dragon" && data.level >= 10, count: 3, reward: chest}
  pairs: {event: paired, count: 2, reward: coin}
  training: {event: trained, reward: training}
  medal: {event: trained, reward: medal}
  festival: {event: danced, reward: festival}
