currencies:
  coin: {}
  gem: {max: 100}
containers:
  bag: {slots: 3}
  bank: {slots: 1}
items:
  potion: {maxStack: 10, container: bag}
rewards:
  welcome: {gives: {coin: 500}, claimable: true}
  daily: {gives: {coin: 100}, claimable: true, limit: {per: day, zone: Asia/Seoul, resetAt: "05:00"}}
  closed: {gives: {coin: 9}, closes: 2020-01-01T00:00:00Z}
  scarce: {gives: {gem: 1}, claimable: true, supply: 2}
  uncapped: {gives: {gem: 1}, claimable: true, supply: 1}
  chest: {gives: {coin: 20}, limit: none}
  gift: {gives: {coin: 7}}
  refund: {limit: none}
campaigns:
  dragons: {event: boss, when: data.level >= 10, count: 3, reward: chest}
