package io.grantline.economy.account;

/** A quantity of one item in one slot. */
public record Stack(String stackId, String item, String container, long quantity, long maxStack, long version) {
    public Stack withQuantity(long newQuantity) {
        return new Stack(stackId, item, container, newQuantity, maxStack, version);
    }

    public Stack in(String newContainer) {
        return new Stack(stackId, item, newContainer, quantity, maxStack, version);
    }

    Stack atVersion(long newVersion) {
        return new Stack(stackId, item, container, quantity, maxStack, newVersion);
    }

    public long room() {
        return maxStack - quantity;
    }
}
