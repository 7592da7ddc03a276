<!-- The grantline.log.* properties come from the settings, through LogOptions. -->
<configuration>
  <statusListener class="ch.qos.logback.core.status.NopStatusListener"/>

  <appender name="text" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <!-- Control characters are replaced, so that no caller's text can forge a line. -->
      <pattern>%d{yyyy-MM-dd'T'HH:mm:ss.SSSXXX} %-5level %logger{0}: %replace(%msg){'\p{Cntrl}', ' '}%replace( %kvp){'^ $|\p{Cntrl}', ''}%n</pattern>
    </encoder>
  </appender>

  <appender name="json" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder class="ch.qos.logback.classic.encoder.JsonEncoder">
      <withFormattedMessage>true</withFormattedMessage>
      <withMessage>false</withMessage>
      <withArguments>false</withArguments>
      <withContext>false</withContext>
      <withNanoseconds>false</withNanoseconds>
      <withSequenceNumber>false</withSequenceNumber>
    </encoder>
  </appender>

  <logger name="io.grantline" level="${grantline.log.level:-INFO}"/>
  <logger name="grantline.audit" level="${grantline.log.audit:-OFF}"/>

  <!-- These warn at every retry during an outage, which Grantline reports itself. -->
  <logger name="org.apache.kafka" level="ERROR"/>
  <logger name="kafka" level="ERROR"/>
  <logger name="state.change.logger" level="ERROR"/>
  <logger name="com.zaxxer.hikari" level="ERROR"/>

  <!-- It logs a stack trace for a missing key store, and then throws an error that says the same. -->
  <logger name="org.apache.kafka.common.security.ssl.DefaultSslEngineFactory" level="OFF"/>

  <root level="WARN">
    <appender-ref ref="${grantline.log.format:-text}"/>
  </root>
</configuration>
