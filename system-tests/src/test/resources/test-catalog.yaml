# The catalog of a deployment that names no other. The containers are small, so that they fill quickly.
currencies:
  coin: {}
  gem: {max: 100}
  xp: {max: 1000, whenFull: discard}
containers:
  bag: {slots: 4}
  bank: {slots: 2}
items:
  potion: {maxStack: 10, container: bag}
  arrow: {maxStack: 50, container: bag}
  pass: {maxStack: 1, container: bank}
rewards:
  welcome: {gives: {coin: 500}, claimable: true}
  daily: {gives: {coin: 100, potion: 2}, claimable: true, limit: {count: 1, per: day, zone: Asia/Seoul, resetAt: "05:00"}}
  daily-new-york: {gives: {coin: 1}, claimable: true, limit: {count: 1, per: day, zone: America/New_York}}
  small-hours: {gives: {coin: 1}, claimable: true, limit: {count: 1, per: day, zone: America/New_York, resetAt: "01:30"}}
  twice-weekly: {gives: {coin: 1}, claimable: true, limit: {count: 2, per: week}}
  monthly: {gives: {coin: 1}, claimable: true, limit: {count: 1, per: month}}
  festival: {gives: {coin: 7}, claimable: true, opens: 2031-01-01T00:00:00Z, closes: 2031-01-08T00:00:00Z}
  premium-tier: {gives: {gem: 50}, claimable: true, requires: {pass: 1, xp: 300}}
  gem-pack: {gives: {coin: 5, gem: 60}, claimable: true, limit: none}
  tip: {gives: {coin: 1}, claimable: true, limit: none}
  boss-chest: {gives: {coin: 20}, limit: none}
  first-thousand: {gives: {gem: 10}, claimable: true, supply: 1000}
  only-one: {gives: {gem: 1}, claimable: true, supply: 1}
